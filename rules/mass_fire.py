"""Chainmail's missile table: a d6 for a whole body of archers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules import books
from rules.dice import Dice
from rules.figure import Figure
from rules.harm import Wound

_TABLE = books.rows("mass_fire")


class Flight(NamedTuple):
    firing: int
    face: int
    casualties: int


@dataclass(frozen=True, slots=True)
class MassFire:
    shooters: list[Figure]
    strength: int
    armor: str
    flights: list[Flight]
    wounds: list[Wound]
    targets: list[Figure]


def armor_of(ac: int) -> str:
    """Ruling: the three columns, as armor classes."""
    return "unarmored" if ac >= 9 else "half armor" if ac >= 4 else "full armor"


def is_paired_halfling(figure: Figure) -> bool:
    """Ruling: halfling heroes shoot as heroes instead."""
    return figure.race == "halfling" and not figure.is_hero


def strength(shooters: Sequence[Figure]) -> int:
    """Heroes count as 4, superheroes as 8, and every two halflings as three."""
    men = sum(8 if shooter.is_superhero else 4 if shooter.is_hero else 1 for shooter in shooters)
    return men + sum(map(is_paired_halfling, shooters)) // 2


def loose_flights(firing: int, armor: str, dice: Dice) -> list[Flight]:
    """More than the table holds split into near-equal groups."""
    rows = [row for row in _TABLE if row["armor"] == armor]
    groups = -(-firing // int(rows[-1]["up_to"]))
    flights = []
    for group in range(groups):
        size, face = firing // groups + (group < firing % groups), dice.roll(6)
        row = next(row for row in rows if size <= int(row["up_to"]))
        flights.append(Flight(size, face, int(row[str(face)])))
    return flights
