"""Chainmail's magic arrows and its Fantasy Combat Table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.books import ruleset as books
from rules.combat.damage import Wound
from rules.combat.events import FantasyRoll, Strike
from rules.dice.sources import Dice
from rules.state.figure import Figure

_SCORES = {row["target"]: row for row in books.rows("fantasy_combat")}
_WIZARD_PENALTY = ((11, 0), (9, -1), (8, -2), (6, -3), (2, -4))  # ruling: from each level up


def fantasy_row(figure: Figure) -> tuple[str, int] | None:
    """The row and modifier of someone who can use magic arrows."""
    if figure.is_superhero:
        return "superhero", 0
    if figure.is_hero or figure.race == "elf":
        return "hero", 0
    if figure.character_class == "magic-user" and figure.level >= 2:
        return "wizard", next(penalty for level, penalty in _WIZARD_PENALTY if figure.level >= level)
    return None


def fantasy_column(figure: Figure) -> str | None:
    if figure.is_normal_type:
        return None
    if figure.character_class:
        return row[0] if (row := fantasy_row(figure)) else None
    return figure.monster.fantasy if figure.monster else None


def fantasy_combat(shooter: Figure, target: Figure, dice: Dice) -> Strike:
    """2d6: over the score kills, equal drives back, under does nothing."""
    row, column = fantasy_row(shooter), fantasy_column(target)
    assert row and column
    roll = FantasyRoll((dice.roll(6), dice.roll(6)), row[1], int(_SCORES[column][row[0]]))
    total = sum(roll.faces) + roll.modifier
    if total > roll.score:
        return Strike(shooter, target, "kill", target, roll)
    return Strike(shooter, target, "drive back" if total == roll.score else "miss", None, roll)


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
