from dataclasses import dataclass
from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from rules.books import ruleset as books
from rules.books.terms import Harm, Material, Race, Size
from rules.names import singulars
from rules.text import bare


class Regeneration(NamedTuple):
    hp: int
    delay: int  # rounds after the first wound
    rises_at: int | None  # None: it stops once the monster is down
    stopped_by: str | None


@dataclass(frozen=True, slots=True)
class Monster:
    name: str
    ac: int
    hd: str
    move: int
    damage: str
    size: Size
    missiles: dict[Material, Harm]
    melee: dict[Material, Harm]
    fly: int | None = None
    race: Race | None = None
    fantasy: str | None = None
    regeneration: Regeneration | None = None
    on_hit: str = ""
    note: str = ""


_REGENERATION = {"troll": Regeneration(3, 3, 6, "burned"), "vampire": Regeneration(3, 0, None, None)}
_SPELLINGS = {"specter": "spectre", "greyooze": "grayooze", "hobbit": "halfling", "ent": "treant"}


def _fields(row: dict[str, str]) -> dict[str, object]:
    harms = {
        column: dict(zip(get_args(Material), (row[column] or "full/full/full").split("/"), strict=True))
        for column in ("missiles", "melee")
    }
    given = {column: cell for column, cell in row.items() if cell}
    return {**given, **harms, "regeneration": _REGENERATION.get(row["regeneration"])}


BESTIARY = {
    m.name: m for m in TypeAdapter(list[Monster]).validate_python(map(_fields, books.rows("bestiary")))
}
_BY_KEY = {bare(name): monster for name, monster in BESTIARY.items()}


def monster_called(name: str) -> Monster | None:
    """The monster with this name, singular or plural."""
    keys = (_SPELLINGS.get(key, key) for key in (bare(name), *singulars(bare(name))))
    return next((_BY_KEY[key] for key in keys if key in _BY_KEY), None)
