"""Missile weapons and their ranges."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.books import ruleset as books
from rules.errors import Refusal
from rules.text import bare, keyword, quoted, straighten

RANGE_BONUS = {"short": 2, "medium": 1, "long": 0}
_DISTANCE = re.compile(
    r"""(\d{1,6}(?:\.\d{1,3})?) ?(?:("|''|in|inch|inches)|'|ft|feet|foot|yds?|yards?|y)?"""
)


class Weapon(NamedTuple):
    name: str
    inches: int
    kind: str
    missile: str


WEAPONS = {
    r["name"]: Weapon(r["name"], int(r["inches"]), r["kind"], r["missile"]) for r in books.rows("weapons")
}
_NAMES = {bare(name): name for name in WEAPONS} | {
    "bow": "short bow",
    "crossbow": "light crossbow",
    "handaxe": "axe",
    "ax": "axe",
}


def weapon_name(text: str) -> str:
    return keyword(text, _NAMES, "a missile weapon")


def range_band(text: str, weapon: Weapon) -> str:
    """Thirds of the weapon's range, a boundary counting as the nearer. An inch is 10 feet or 10 yards."""
    typed = straighten(text).lower().replace(",", "").rstrip(".").removesuffix(" range")
    if band := next((band for band in RANGE_BONUS if typed in (band, band[:3])), None):
        return band
    if not (distance := _DISTANCE.fullmatch(typed)):
        raise Refusal(f'{quoted(text)} is not a range. Use short, medium, long, or 70 ft, 120 yd or 12".')
    inches = Fraction(distance[1]) / (1 if distance[2] else 10)
    for thirds, band in enumerate(RANGE_BONUS, 1):
        if inches * 3 <= weapon.inches * thirds:
            return band
    raise Refusal(
        f"{quoted(text)} is beyond the {weapon.name}'s range of {weapon.inches}\" ({weapon.inches * 10} feet "
        "underground, or as many yards outdoors). Close in, or use another weapon."
    )
