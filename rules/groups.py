"""Words that name several figures: `foes`, `orcs`, `orc 1-3`."""

import re
from collections.abc import Iterable

from rules import limits
from rules.figure import Figure
from rules.names import numbered, singulars, stem
from rules.text import fold, straighten

_RANGE = re.compile(r"(.*?[^\d\s#])[\s#]*(\d{1,6}) ?(?:-|to) ?#?(\d{1,6})", re.IGNORECASE)


def group_called(word: str, figures: Iterable[Figure], user_id: int) -> list[Figure]:
    match key := fold(word):
        case "party" | "foes":
            return [figure for figure in figures if figure.side == key]
        case "hirelings":
            return [figure for figure in figures if is_hireling(figure)]
        case "mine":
            return [figure for figure in figures if figure.belongs_to(user_id)]
    if not (ones := set(singulars(key))):
        return []
    return [figure for figure in figures if not ones.isdisjoint(_family_names(figure.name))]


def is_hireling(figure: Figure) -> bool:
    return figure.side == "party" and not figure.is_character and not figure.is_sketch


def _family_names(name: str) -> list[str]:
    """A Hill Giant 2 is among both the `hill giants` and the `giants`."""
    return [stem(name), fold(numbered(name)[0].split()[-1])]


def name_range(word: str) -> list[str]:
    if not (span := _RANGE.fullmatch(straighten(word))):
        return []
    first, last = sorted((int(span[2]), int(span[3])))
    limits.at_most(last - first + 1, limits.FIGURES, "figures a table")
    return [f"{span[1]} {number}" for number in range(first, last + 1)]
