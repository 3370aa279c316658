"""Splits `Kaytar, Mira and orc 1, 2` into names, and reads `foes`, `orcs` and `orc 1-3` as groups."""

import re
from collections.abc import Container, Iterable

from rules import limits
from rules.combat.combatant import Someone
from rules.names import HEALTH_WORDS, numbered, singulars, stem
from rules.text import clean, fold, straighten

_SEPARATOR = re.compile(r"(\s*(?:[,;&，、](?:\s*and\s)?|\sand\s)\s*)", re.IGNORECASE)
_DESCRIPTION = re.compile(rf"{'|'.join(HEALTH_WORDS)}|all \d+", re.IGNORECASE)
_NUMBERS = re.compile(r"#?\d+(?: ?[-–] ?\d+)?")
_NUMBERED_STEM = re.compile(rf"(.*?[^\d\s#–-])\s*{_NUMBERS.pattern}")
_MOST_SEPARATORS_IN_A_NAME = 20


def split_names(text: str, names: Container[str]) -> list[str]:
    """`names` holds the folded names on the table, which may have separators of their own."""
    parts = _SEPARATOR.split(clean(text))
    words: list[str] = []
    start = 0
    while start < len(parts):
        ends = range(min(len(parts), start + 2 * _MOST_SEPARATORS_IN_A_NAME + 1), start + 1, -2)
        end = next((end for end in ends if fold("".join(parts[start:end])) in names), start + 1)
        word, start = "".join(parts[start:end]), end + 1
        if words and _DESCRIPTION.fullmatch(word):
            break  # the rest is an autocomplete label, which Discord may send in place of its value
        if fold(word) not in names:
            word = _with_stem(word.strip('"“”').lstrip("@").rstrip("."), words)
        if fold(word):
            words.append(word)
    return words


def _with_stem(word: str, earlier: list[str]) -> str:
    if earlier and _NUMBERS.fullmatch(word) and (last := _NUMBERED_STEM.fullmatch(earlier[-1])):
        return f"{last[1]} {word}"
    return word


_RANGE = re.compile(r"(.*?[^\d\s#])[\s#]*(\d{1,6}) ?(?:-|to) ?#?(\d{1,6})", re.IGNORECASE)


def group_called(word: str, figures: Iterable[Someone], user_id: int) -> list[Someone]:
    match key := fold(word):
        case "party" | "foes":
            return [figure for figure in figures if figure.side == key]
        case "hirelings":
            return [figure for figure in figures if figure.is_hireling]
        case "mine":
            return [figure for figure in figures if figure.belongs_to(user_id)]
    if not (ones := set(singulars(key))):
        return []
    return [figure for figure in figures if not ones.isdisjoint(_family_names(figure.name))]


def _family_names(name: str) -> list[str]:
    """A Hill Giant 2 is among both the `hill giants` and the `giants`."""
    return [stem(name), fold(numbered(name)[0].split()[-1])]


def name_range(word: str) -> list[str]:
    if not (span := _RANGE.fullmatch(straighten(word))):
        return []
    first, last = sorted((int(span[2]), int(span[3])))
    limits.at_most(last - first + 1, limits.FIGURES, "figures a table")
    return [f"{span[1]} {number}" for number in range(first, last + 1)]
