"""Chainmail's magic arrows and its Fantasy Combat Table."""

from rules import books
from rules.dice import Dice
from rules.figure import Figure
from rules.strike import FantasyRoll, Strike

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
