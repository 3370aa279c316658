"""Splits `Kaytar, Mira and orc 1, 2` into names."""

import re
from collections.abc import Container

from rules.names import HEALTH_WORDS
from rules.text import clean, fold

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
