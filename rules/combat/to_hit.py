"""A d20 on an attack matrix."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.books.classes import Row
from rules.books.terms import ManyAttacks
from rules.combat.combatant import Combatant


class Modifier(NamedTuple):
    amount: int
    name: str


def modifiers(*possible: tuple[int | None, str]) -> tuple[Modifier, ...]:
    return tuple([Modifier(amount, name) for amount, name in possible if amount])


@dataclass(slots=True)
class AttackRoll:
    """A natural 1 or 20 is nothing special."""

    natural: int
    entered: bool
    modifiers: tuple[Modifier, ...]
    row: Row
    ac: int | None

    @property
    def total(self) -> int:
        return self.natural + sum(modifier.amount for modifier in self.modifiers)

    @property
    def needed(self) -> int | None:
        return None if self.ac is None else self.row[self.ac]

    def hits(self, bonus: int = 0) -> bool:
        for modifier in self.modifiers:
            bonus += modifier.amount
        return self.ac is not None and self.natural + bonus >= self.row[self.ac]

    @property
    def best_ac_hit(self) -> int | None:
        return next((ac for ac, needed in self.row.items() if self.total >= needed), None)


def rolls_as_a_man(figure: Combatant, reading: ManyAttacks) -> bool:
    """Whether a fantastic type's several rolls against normal types use a normal man's row."""
    return reading == "as-men" or (reading == "printed" and not figure.sheet.character_class)
