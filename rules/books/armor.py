"""Armor class on either scale. Inside, it is always descending."""

import re
from typing import NamedTuple

from rules import limits
from rules.errors import Refusal
from rules.text import quoted, straighten

SCALES_SUM = 19
HIGHEST = SCALES_SUM + limits.AC
_WRITTEN = re.compile(r"(?:a?ac:? ?)?([-+]?\d{1,3})(?: ?[\[(/] ?([-+]?\d{1,3}) ?[\])]?)?", re.IGNORECASE)


class Armor(NamedTuple):
    ac: int
    remark: str = ""


def descending(number: int, ascending: bool = False) -> Armor:
    """Over 10 can only be ascending."""
    if not ascending and number <= limits.AC:
        armor = Armor(number)
    else:
        ac = SCALES_SUM - number
        armor = Armor(ac, f"AC {number} is read as ascending, which is {ac} descending.".replace("-", "−"))
    if abs(armor.ac) > limits.AC:
        least = SCALES_SUM - limits.AC if ascending else -limits.AC
        raise Refusal(
            f"{'Ascending ' if ascending else ''}AC runs from {least} to {HIGHEST}, so {number} will not do."
        )
    return armor


def read_armor_class(text: str, ascending: bool = False) -> Armor:
    """`7`, `12`, or both as `7 [12]`."""
    if not (written := _WRITTEN.fullmatch(straighten(text))):
        raise Refusal(f"{quoted(text)} is not an armor class. Write it like 7, or 7 [12].")
    if written[2] is None:
        return descending(int(written[1]), ascending)
    one, other = int(written[1]), int(written[2])
    if one + other not in (SCALES_SUM, SCALES_SUM + 1):
        raise Refusal(
            f"{quoted(text)} is not one armor class on the two scales, like 7 [12]. Give just one number."
        )
    return descending(one if one <= limits.AC else other)
