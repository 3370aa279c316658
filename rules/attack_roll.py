from dataclasses import dataclass
from typing import NamedTuple

from rules import limits
from rules.matrices import Row

EVERY_AC = range(-limits.AC, limits.AC + 1)


class Modifier(NamedTuple):
    amount: int
    name: str


def modifiers(*possible: tuple[int | None, str]) -> tuple[Modifier, ...]:
    return tuple(Modifier(amount, name) for amount, name in possible if amount)


@dataclass(frozen=True, slots=True)
class AttackRoll:
    """A d20 on a matrix. A natural 1 or 20 is nothing special."""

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
        return None if self.ac is None else self.row.needed(self.ac)

    @property
    def hit(self) -> bool:
        return self.would_hit(0)

    def would_hit(self, bonus: int) -> bool:
        return self.ac is not None and self.total + bonus >= self.row.needed(self.ac)

    @property
    def best_ac_hit(self) -> int | None:
        return next((ac for ac in EVERY_AC if self.total >= self.row.needed(ac)), None)
