"""Dice expressions, and rolling them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.sources import Dice
from rules.errors import Refusal

_LONGEST_EXPLOSION = 100


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That divides by zero. Change what follows the /.")
    return left // right


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": _divide,
}


class Throw(NamedTuple):
    """One handful of dice. `dropped` holds positions in `faces`."""

    faces: list[int]
    dropped: frozenset[int] = frozenset()

    @property
    def total(self) -> int:
        return sum(self.faces) - sum(map(self.faces.__getitem__, self.dropped))


@dataclass(frozen=True, slots=True)
class Handful:
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False

    def throw(self, dice: Dice) -> Throw:
        faces = [self.roll_one(dice) for _ in range(self.count)]
        if self.keep is None:
            return Throw(faces)
        best_first = sorted(range(self.count), key=faces.__getitem__, reverse=not self.keep_lowest)
        return Throw(faces, frozenset(best_first[self.keep :]))

    def roll_one(self, dice: Dice) -> int:
        total = face = dice.roll(self.sides)
        while self.explodes and face == self.sides and total < self.sides * _LONGEST_EXPLOSION:
            total += (face := dice.roll(self.sides))
        return total


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Term"
    right: "Term"


Term = int | Handful | Operation


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    notation: str
    template: str  # the notation with {} for each handful
    dice: int
    label: str = ""
    book_range: str = ""  # what was typed, where that was a range such as 2-7

    def roll(self, dice: Dice) -> "Roll":
        throws: list[Throw] = []
        return Roll(self, _total(self.term, dice, throws), throws)


class Roll(NamedTuple):
    expression: Expression
    total: int
    throws: list[Throw]


def _total(term: Term, dice: Dice, throws: list[Throw]) -> int:
    if isinstance(term, int):
        return term
    if isinstance(term, Handful):
        throws.append(throw := term.throw(dice))
        return throw.total
    left, right = _total(term.left, dice, throws), _total(term.right, dice, throws)
    return OPERATIONS[term.sign](left, right)
