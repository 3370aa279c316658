"""Hit dice, as the books write them."""

import re
from typing import NamedTuple

from rules import limits
from rules.dice.sources import Dice
from rules.errors import Refusal
from rules.text import cached_if_short, quoted, straighten

_WRITTEN = re.compile(
    r"(?:1/(?P<part>[2-8])|0?[.,]5|(?P<dice>[1-9]\d{0,3})(?:d6)?(?P<plus>[+-]\d{1,3})?)(?:hd)?"
)


class HitDice(NamedTuple):
    """Dice and a plus added once. No dice at all stands for a part of one."""

    dice: int
    plus: int = 0
    part: int = 2

    def __str__(self) -> str:
        return f"{self.dice or f'1/{self.part}'}{f'{self.plus:+}' if self.plus else ''}"

    def roll(self, dice: Dice, sides: int) -> int:
        if not self.dice:
            return dice.roll(max(1, sides // self.part))
        return max(1, sum(dice.roll(sides) for _ in range(self.dice)) + self.plus)

    @property
    def rank(self) -> int:
        """Orders hit dice as the tables do: 1-1, 1, 1+1, 2. The size of a plus makes no odds."""
        return 3 * self.dice + (self.plus > 0) - (self.plus < 0)

    @property
    def experience(self) -> int:
        """100 a die, a plus counting as one more."""
        return 100 * (self.dice + (self.plus > 0)) or 50


@cached_if_short
def read_hit_dice(text: str) -> HitDice:
    written = _WRITTEN.fullmatch(straighten(text).lower().replace(" ", ""))
    if not written:
        raise Refusal(f"{quoted(text)} is not hit dice. Write them like 1/2, 1-1, 2 or 6+3.")
    hit_dice = HitDice(int(written["dice"] or 0), int(written["plus"] or 0), int(written["part"] or 2))
    limits.at_most(hit_dice.dice, limits.STRIKES_A_FIGURE, "hit dice")
    return hit_dice
