"""The party as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args

from rules import limits
from rules.books.editions import ruleset
from rules.books.terms import CharacterClass, Race, Size
from rules.errors import Refusal
from rules.names import figure_name
from rules.orders.characters import Member
from rules.orders.edits import ON_THE_SHEET, Edits
from rules.state.figure import Effect, Figure, Player
from rules.text import bare, clean, fold, keyword, quoted, straighten

_HEADER = (
    "name,class,level,race,ac,hp,max_hp,dex,weapon,player,damage,bow_plus,melee_plus,"
    "arrows,silver_arrows,magic_arrows,size,monster,hd,effects,active,down"
)
COLUMNS = _HEADER.split(",")
_FIELDS = {"class": "character_class", "monster": "kind"}
_HEADINGS = {bare(column): column for column in COLUMNS} | {
    **dict.fromkeys(("character", "charactername"), "name"),
    **dict.fromkeys(("armorclass", "armourclass"), "ac"),
    **dict.fromkeys(("hitpoints", "currenthp"), "hp"),
    **dict.fromkeys(("hpmax", "maxhitpoints"), "max_hp"),
    **{"lvl": "level", "dexterity": "dex", "hitdice": "hd", "playername": "player"},
}
_CLASSES = {bare(name): name for name in get_args(CharacterClass)} | {
    **dict.fromkeys(("fightingman", "fightingmen", "fightingwoman", "fm", "f"), "fighter"),
    **dict.fromkeys(("mu", "mage", "wizard"), "magic-user"),
    "c": "cleric",
}
_RACES = {name: name for name in get_args(Race)} | {
    "hobbit": "halfling",
    "man": "human",
    "elven": "elf",
    "dwarven": "dwarf",
}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), "yes") | dict.fromkeys(
    ("no", "n", "false", "0"), "no"
)
_FORMULA = re.compile(r"'*[=+\-@]")
_PLAYER = re.compile(r"(.*?) ?<@!?(\d{1,19})>")
_EFFECT = re.compile(r"(.*) \((?:(\d{1,4}) rounds?|lasting)\)")


def write_party(figures: Iterable[Figure]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(
        [COLUMNS, *([_cell(figure, column) for column in COLUMNS] for figure in figures)]
    )
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _cell(figure: Figure, column: str) -> str | int | None:
    field = _FIELDS.get(column, column)
    value = getattr(figure.sheet if field in ON_THE_SHEET else figure, field)
    if isinstance(value, bool):
        return "yes" if value else ""
    if column == "level" and not figure.sheet.character_class:
        return None
    if value is None or isinstance(value, int):
        return value
    if column == "player":
        value = f"{value.name} <@{value.id}>"
    elif column == "effects":
        value = "\n".join(map(_effect_cell, value))
    elif column == "hd":
        value += " HD"  # a spreadsheet takes 1/2 and 1-1 for dates
    return f"'{value}" if _FORMULA.match(value) else str(value)


def _effect_cell(effect: Effect) -> str:
    if effect.rounds:
        return f"{effect.name} ({effect.rounds} rounds)"
    return f"{effect.name} (lasting)" if _EFFECT.fullmatch(effect.name) else effect.name


def check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(
            f"The limit is {limits.IMPORT_BYTES // 1024} KiB an import. Save just the party's rows as CSV."
        )


def read_party(data: bytes) -> tuple[Member, ...]:
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, use Save As and choose “CSV UTF-8”.")
    heading, columns, rows = _find_heading(text)
    filled = [(number, row) for number, row in enumerate(rows, heading + 1) if _holds_text(row)]
    limits.at_most(len(filled), limits.FIGURES, "figures a table")
    members: dict[str, Member] = {}
    for number, row in filled:
        if any(map(clean, row[len(columns) :])):
            raise Refusal(
                f"Row {number} has more cells than there are headings. Put quotes round text with commas."
            )
        cells = {
            column: cell for column, cell in zip(columns, row + [""] * len(columns), strict=False) if column
        }
        if any(map(clean, cells.values())):
            member = _member(number, cells)
            if (first := members.setdefault(fold(member.name), member)) is not member:
                raise Refusal(
                    f"Row {number}, column name: {member.name} is also in row {first.row}. Rename one."
                )
    if not members:
        raise Refusal("That file has headings but no characters. Add a row for each.")
    return tuple(members.values())


def _holds_text(row: list[str]) -> bool:
    """Not if it is empty, ruled off, or the fence of a code block that was pasted from a chat."""
    return bool(clean("".join(row)).strip("`-=_ "))


def _find_heading(text: str) -> tuple[int, list[str | None], list[list[str]]]:
    """The row with `name` and the most other known columns, under whichever delimiter gives the most."""
    found = []
    for delimiter in ",;\t":
        try:
            rows = list(
                csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
            )
        except csv.Error:
            continue
        for number, row in enumerate(rows[:20], 1):
            if "name" in (columns := [_HEADINGS.get(bare(cell[:40])) for cell in row[:200]]):
                found.append((number, columns, rows[number:]))
    if not found:
        raise Refusal(
            "I found no heading row with a name column. Start the file with: name,class,level,race,ac,hp"
        )
    number, columns, rows = max(found, key=lambda heading: len(set(heading[1]) - {None}))
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise Refusal(f"Row {number} has two {twice} columns. Remove or rename one.")
    return number, columns, rows


def _member(row: int, cells: dict[str, str]) -> Member:
    fields: dict[str, Any] = {"player_name": ""} if "player" in cells else {}
    for column, cell in cells.items():
        cell = cell.strip()
        cell = cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
        try:
            if clean(cell) or column == "name":
                read = dict(_read_cell(column, cell))
                Edits.model_validate(
                    {field: value for field, value in read.items() if field in Edits.model_fields}
                )
                fields |= read
        except Refusal as refusal:
            raise Refusal(f"Row {row}, column {column}: {refusal} Nothing was imported.") from None
    sheet = Edits.model_validate(
        {field: fields.pop(field) for field in Edits.model_fields if field in fields}
    )
    return Member(row, sheet=sheet, **fields)


def _read_cell(column: str, cell: str) -> Iterator[tuple[str, object]]:
    if column == "player":
        mention = _PLAYER.fullmatch(name := clean(cell)[:100])
        yield (
            ("player", Player(int(mention[2]), mention[1][: limits.NAME] or "someone"))
            if mention
            else ("player_name", name)
        )
    elif column == "hp" and "/" in cell:
        yield from zip(("hp", "max_hp"), map(_whole_number, cell.split("/", 1)), strict=True)
    else:
        yield _FIELDS.get(column, column), _READERS.get(column, _whole_number)(cell)


def _whole_number(cell: str) -> int:
    if not (number := re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{1,2})?", straighten(cell).replace(" ", ""))):
        raise Refusal(f"{quoted(cell)} is not a whole number.")
    return int(number[1])


def _monster(cell: str) -> str:
    if not (monster := ruleset().monster_called(cell)):
        raise Refusal(f"{quoted(cell)} is not in the bestiary. Leave it blank, and fill in ac and hd.")
    return monster.name


def _effects(cell: str) -> tuple[Effect, ...]:
    lines = [(line, _EFFECT.fullmatch(line)) for line in map(clean, cell.split("\n")) if line]
    limits.at_most(len(lines), limits.EFFECTS, "effects a figure")
    return tuple(
        Effect(ruleset().effect_name(m[1] if m else line), int(m[2] or 0) or None if m else None)
        for line, m in lines
    )


_READERS: dict[str, Callable[[str], object]] = {
    "name": figure_name,
    "class": lambda cell: keyword(cell, _CLASSES, "a class"),
    "race": lambda cell: keyword(cell, _RACES, "a race"),
    "size": lambda cell: keyword(cell, {size: size for size in get_args(Size)}, "a size"),
    "monster": _monster,
    "effects": _effects,
    **dict.fromkeys(("weapon", "damage", "hd"), clean),
    **dict.fromkeys(("active", "down"), lambda cell: keyword(cell, _YES_OR_NO, "yes or no") == "yes"),
}
