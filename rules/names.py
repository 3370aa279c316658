"""What a figure may be called, and how numbered and plural names read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rules import limits
from rules.refusal import Refusal
from rules.text import clean, fold, quoted

GROUP_WORDS = ("party", "foes", "hirelings", "mine")
HEALTH_WORDS = ("unhurt", "hurt", "badly hurt", "down", "sketch")
_RESERVED = {fold(word) for word in (*GROUP_WORDS, *HEALTH_WORDS, "none")}
_NUMBERED = re.compile(r"(.*?[^\d\s#])[\s#]*(\d{1,6})")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


def short_text(typed: str) -> str:
    text = clean(typed)
    limits.at_most(len(text), limits.NAME, "characters a name")
    if not fold(text):
        raise Refusal("That name is blank. Give it a letter or a number.")
    return text


def figure_name(typed: str) -> str:
    name = short_text(typed)
    if fold(name) in _RESERVED:
        raise Refusal(f"{quoted(name)} already means something in a list of figures. Choose another name.")
    return name


@lru_cache(maxsize=16_384)
def numbered(name: str) -> tuple[str, int | None]:
    """`Orc 2` as its stem and its number."""
    parts = _NUMBERED.fullmatch(name)
    return (parts[1], int(parts[2])) if parts else (name, None)


def stem(name: str) -> str:
    return fold(numbered(name)[0])


def singulars(key: str) -> list[str]:
    return [key.removesuffix(many) + one for many, one in _PLURALS if key.endswith(many) and key != many]


def plural(name: str) -> str:
    for one, many in ((r"(?<!hu)(?<!sha)man", "men"), (r"(?<=[lr])f", "ves"), (r"(?<![aeiou])y", "ies")):
        if (changed := re.sub(f"{one}$", many, name)) != name:
            return changed
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


def runs(names: Iterable[str]) -> list[str]:
    """The names, with `Orc 1, Orc 2, Orc 3` shortened to `Orc 1-3`."""

    def run_of(entry: tuple[int, str]) -> tuple[str, int | None]:
        base, number = numbered(entry[1])
        return base, None if number is None else number - entry[0]

    families: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        families.setdefault(numbered(name)[0], []).append(name)
    ordered = (n for family in families.values() for n in sorted(family, key=lambda n: numbered(n)[1] or 0))
    grouped = ([name for _, name in run] for _, run in groupby(enumerate(ordered), run_of))
    return [run[0] if len(run) == 1 else f"{run[0]}-{numbered(run[-1])[1]}" for run in grouped]
