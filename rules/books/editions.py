"""Loads a `Ruleset` from its folder in `data/`."""

import csv
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from pydantic import TypeAdapter

from rules import limits
from rules.books.classes import Calling, Level, Row
from rules.books.conditions import Condition
from rules.books.hit_dice import HitDice, read_hit_dice
from rules.books.monsters import Monster
from rules.books.ruleset import Numbers, Ruleset
from rules.books.terms import CharacterClass, Material
from rules.books.weapons import Weapon

DEFAULT = "odnd"
Cells = dict[str, str]


class _Folder:
    def __init__(self, edition: str) -> None:
        self._folder = files("rules.books") / "data" / edition

    def rows(self, table: str) -> list[Cells]:
        return list(csv.DictReader((self._folder / f"{table}.csv").read_text(encoding="utf-8").splitlines()))

    def entries(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self._folder / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def ruleset(edition: str = DEFAULT) -> Ruleset:
    folder = _Folder(edition)
    conditions = [{"name": name, **entry} for name, entry in folder.entries("conditions").items()]
    mass_fire: dict[str, list[tuple[int, tuple[int, ...]]]] = {}
    for row in folder.rows("mass_fire"):
        armor, up_to, *faces = row.values()
        mass_fire.setdefault(armor, []).append((int(up_to), tuple(map(int, faces))))
    return Ruleset(
        numbers=TypeAdapter(Numbers).validate_python(folder.entries("edition")),
        classes={name: _calling(folder, name) for name in get_args(CharacterClass)},
        normal_man=next(_row(r) for r in folder.rows("attack_men") if r["class"] == "normal man"),
        monster_attack=[(read_hit_dice(r["from_hd"]).rank, _row(r)) for r in folder.rows("attack_monsters")],
        monsters=_monsters(folder),
        weapons={w.name: w for w in TypeAdapter(list[Weapon]).validate_python(folder.rows("weapons"))},
        conditions={c.name: c for c in TypeAdapter(list[Condition]).validate_python(conditions)},
        turning={
            row["undead"]: [(int(level), cell) for level, cell in row.items() if level.isdigit()]
            for row in folder.rows("turn_undead")
        },
        fantasy_combat={row["target"]: _numbers(row) for row in folder.rows("fantasy_combat")},
        mass_fire=mass_fire,
    )


def _numbers(row: Cells) -> dict[str, int]:
    return {column: int(cell) for column, cell in row.items() if cell.isdigit()}


def _row(cells: Cells) -> Row:
    """Ruling: off the matrix, one point a step from the nearest cell."""
    nearest = {ac: min(max(ac, 2), 9) for ac in range(-limits.AC, limits.AC + 1)}
    return {ac: int(cells[f"ac{cell}"]) + cell - ac for ac, cell in nearest.items()}


def _calling(folder: _Folder, name: str) -> Calling:
    def rows(table: str) -> list[Cells]:
        return [row for row in folder.rows(table) if row["class"] == name]

    return Calling(
        levels=(Level(HitDice(1)), *(Level(read_hit_dice(row["hd"])) for row in rows("hit_dice"))),
        attack=[(int(row["from_level"]), _row(row)) for row in rows("attack_men")],
        saves=[(int(row["from_level"]), _numbers(row)) for row in rows("saves")],
    )


def _monsters(folder: _Folder) -> dict[str, Monster]:
    specials, undead = folder.entries("specials"), {row["undead"] for row in folder.rows("turn_undead")}
    entries = []
    for row in folder.rows("bestiary"):
        cells: dict[str, Any] = {column: cell for column, cell in row.items() if cell}
        for column in {"missiles", "melee"} & set(cells):
            cells[column] = dict(zip(get_args(Material), cells[column].split("/"), strict=True))
        turned_as = {"undead": row["name"]} if row["name"] in undead else {}
        entries.append(cells | {"traits": cells | turned_as | specials.get(row["name"], {})})
    return {monster.name: monster for monster in TypeAdapter(list[Monster]).validate_python(entries)}
