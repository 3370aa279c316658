"""The numbers needed to hit and to save."""

from dataclasses import dataclass
from typing import NamedTuple

from rules import limits
from rules.books import ruleset as books
from rules.books.hit_dice import HitDice, read_hit_dice
from rules.books.terms import ManyAttacks, Peril
from rules.state.figure import Figure


class Row(NamedTuple):
    """One line of an attack matrix, from AC 2 to AC 9."""

    cells: tuple[int, ...]

    def needed(self, ac: int) -> int:
        """Ruling: off the matrix, one point a step from the nearest cell."""
        nearest = min(max(ac, 2), 9)
        return self.cells[nearest - 2] + nearest - ac


def _row(cells: dict[str, str]) -> Row:
    return Row(tuple(int(cells[f"ac{ac}"]) for ac in range(2, 10)))


def _rank(hit_dice: HitDice) -> tuple[int, bool]:
    return hit_dice.dice, hit_dice.plus > 0


_MEN = [(r["class"], int(r["from_level"]), _row(r)) for r in reversed(books.rows("attack_men"))]
_MONSTERS = [(_rank(read_hit_dice(r["from_hd"])), _row(r)) for r in reversed(books.rows("attack_monsters"))]
_SAVES = books.rows("saves")[::-1]
NORMAL_MAN = next(row for name, _, row in _MEN if name == "normal man")


def own_row(figure: Figure) -> Row:
    if figure.character_class:
        rows = (row for name, level, row in _MEN if name == figure.character_class and level <= figure.level)
        return next(rows, NORMAL_MAN)
    hit_dice = figure.hit_dice
    return next(row for least, row in _MONSTERS if least <= _rank(hit_dice)) if hit_dice else NORMAL_MAN


def rolls_as_a_man(figure: Figure, reading: ManyAttacks) -> bool:
    """Whether a fantastic type's several rolls against normal types use a normal man's row."""
    return reading == "as-men" or (reading == "printed" and not figure.character_class)


def save_needed(figure: Figure, peril: Peril) -> int:
    """Monsters save as fighters of their hit dice; dwarves and halflings as four levels higher."""
    if figure.character_class and figure.level:
        saves_as, level = figure.character_class, figure.level
    else:
        saves_as, level = "fighter", max(1, figure.hit_dice.dice if figure.hit_dice else 1)
    level += 4 * (figure.race in ("dwarf", "halfling"))
    return next(int(r[peril]) for r in _SAVES if r["class"] == saves_as and int(r["from_level"]) <= level)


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
