"""What a character class gives at each level."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.books.hit_dice import HitDice
from rules.books.scales import Scale

Row = Mapping[int, int]
"""One line of an attack matrix: the number needed against each AC."""


@dataclass(frozen=True, slots=True)
class Level:
    hit_dice: HitDice
    xp: int = 0
    title: str = ""
    slots: tuple[int, ...] = ()  # spells a day, from the first level up


@dataclass(frozen=True, slots=True)
class Calling:
    levels: tuple[Level, ...]  # from level 0, a normal man
    attack: Scale[Row]
    saves: Scale[Mapping[str, int]]

    def at(self, level: int) -> Level:
        """Ruling: past the table's end, its last row."""
        return self.levels[min(level, len(self.levels) - 1)]
