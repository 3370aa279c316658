"""One figure's cells in a party file, as export writes them and as people do."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from rules import limits
from rules.books.armor import read_armor_class
from rules.books.callings import RACES, read_calling
from rules.books.editions import ruleset
from rules.books.terms import Size
from rules.errors import Refusal
from rules.names import figure_name, short_text
from rules.orders.characters import Member
from rules.orders.edits import ON_THE_SHEET, Edits
from rules.state.figure import Effect, Figure, Player
from rules.text import bare, clean, keyword, listed, quoted, straighten

_HEADER = (
    "name,class,level,race,ac,hp,max_hp,dex,weapon,player,damage,bow_plus,melee_plus,"
    "arrows,silver_arrows,magic_arrows,size,monster,hd,effects,active,down"
)
COLUMNS = _HEADER.split(",")
_FIELDS = {"class": "character_class", "monster": "kind"}
_OTHER_HEADINGS = {
    "name": "character charactername char charname pc pcname names characters",
    "class": "cls cl classlevel classlvl classlv classandlevel raceclass classrace levelclass characterclass",
    "level": "lv lvl lev",
    "race": "kindred species ancestry",
    "ac": "armor armour armorclass armourclass dac descendingac acaac",
    "aac": "ascendingac ascac acascending ascendingarmorclass ascendingarmourclass",
    "hp": "hits hitpoints hitpts hps htk health",
    "current": "current cur currenthp curhp hpcurrent hpcur hpnow currenthitpoints hpleft",
    "max_hp": "max maximum hpmax maxhitpoints maximumhp hitpointsmax totalhp fullhp maxhits",
    "dex": "dx dexterity",
    "weapon": "weapons missile missileweapon ranged rangedweapon",
    "player": "playername playedby owner",
    "damage": "dmg dam",
    "hd": "hitdice",
    "effects": "conditions",
}
_HEADINGS = {bare(column): column for column in (*COLUMNS, "aac")} | {
    heading: column for column, headings in _OTHER_HEADINGS.items() for heading in headings.split()
}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), "yes") | dict.fromkeys(
    ("no", "n", "false", "0"), "no"
)
_NOTHING = ("-", "--", "n/a", "na", "none", "nil", "?")
# A spreadsheet that splits at semicolons or tabs begins a cell after each one.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\n]))(?=['\" ]*[=+\-@])")
_GUARDED = re.compile(r"(?:^|(?<=[;\t\n]))'(?=['\" ]*[=+\-@])")
_PLAYER = re.compile(r"(.*?) ?<@!?(\d{1,19})>")
_EFFECT = re.compile(r"(.*) \((?:(\d{1,5}) rounds?|lasting)\)")
_SCORE = re.compile(r"(\d{1,2})(?:[.,]0+)?(?: ?[(\[/] ?[-+±]\d ?[)\]]?| ?\(0\)| [-+]\d)?")
_LONGEST_CELL = 2_000
Fields = dict[str, Any]


def column_headed(heading: str) -> str | None:
    return _HEADINGS.get(bare(heading[:40]))


def cell_for(figure: Figure, column: str) -> str | int | None:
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
    return _FORMULA.sub("'", value)


def _effect_cell(effect: Effect) -> str:
    if effect.rounds:
        return f"{effect.name} ({effect.rounds} rounds)"
    return f"{effect.name} (lasting)" if _EFFECT.fullmatch(effect.name) else effect.name


def read_member(where: str, column_word: str, cells: dict[str, str], remarks: list[str]) -> Member:
    """Adds to `remarks` whatever it had to assume."""
    fields: Fields = {"player_name": ""} if "player" in cells else {}
    assumed = []
    for column, cell in cells.items():
        try:
            limits.at_most(len(cell := _GUARDED.sub("", cell.strip())), _LONGEST_CELL, "characters a cell")
            if column == "name" or (clean(cell) and straighten(cell).lower() not in _NOTHING):
                read = _READERS[column](cell) if column in _READERS else {column: _whole_number(cell)}
                assumed += [read.pop("remark")] if read.get("remark") else []
                _merge(fields, read)
        except Refusal as refusal:
            raise Refusal(f"{where}, {column_word} {column}: {refusal} Nothing was imported.") from None
    edits = Edits.model_validate(
        {field: fields.pop(field) for field in Edits.model_fields if field in fields}
    )
    remarks += [f"{fields['name']}: {remark}" for remark in assumed]
    return Member(where, sheet=edits, **fields)


def _merge(fields: Fields, read: Fields) -> None:
    read = {field: value for field, value in read.items() if value is not None and field != "remark"}
    Edits.model_validate({field: value for field, value in read.items() if field in Edits.model_fields})
    for field, value in read.items():
        if fields.get(field) not in (None, "", value):
            raise Refusal(
                f"This gives {field.replace('_', ' ')} as {value}, and another cell as {fields[field]}. "
                "Keep one."
            )
        fields[field] = value


def _whole_number(cell: str) -> int:
    if not (number := re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{1,2})?", straighten(cell).replace(" ", ""))):
        raise Refusal(f"{quoted(cell)} is not a whole number.")
    return int(number[1])


def _class(cell: str) -> Fields:
    if not (calling := read_calling(cell)):
        classes = listed(ruleset().classes, "or")
        raise Refusal(f"{quoted(cell)} is not a class. Use {classes}, with a level if you like.")
    remark = f"{quoted(cell)} is read as its first class, {calling.name}." if calling.one_of_several else ""
    return {"character_class": calling.name, "level": calling.level, "race": calling.race, "remark": remark}


def _level(cell: str) -> Fields:
    first, *others = re.sub(
        r"(?i)(?<=\d)(?:st|nd|rd|th)\b|\b(?:level|lvl|lv|l)\.? ?", "", straighten(cell)
    ).split("/")
    for other in others:
        _whole_number(other)
    return {"level": _whole_number(first), "remark": others and f"level {quoted(cell)} is read as its first."}


def _armor_class(cell: str, ascending: bool = False) -> Fields:
    armor = read_armor_class(re.sub(r"[.,]0+$", "", cell), ascending)
    return {"ac": armor.ac, "remark": armor.remark if not ascending else ""}


def _hit_points(cell: str) -> Fields:
    parts = re.split(r"/| of ", straighten(cell).lower().removesuffix("hp"), maxsplit=1)
    return dict(zip(("hp", "max_hp"), map(_whole_number, parts), strict=False))


def _score(cell: str) -> int:
    if re.match(r"[-+]", typed := straighten(cell)):
        raise Refusal(f"{quoted(cell)} is a modifier, and not a score. Give the score, from 3 to 18.")
    return int(score[1]) if (score := _SCORE.fullmatch(typed)) else _whole_number(cell)


def _weapons(cell: str) -> Fields:
    """Only missile weapons matter here, and any other stops nothing."""
    found: Fields = {}
    others = []
    for weapon in filter(None, re.split(r" ?(?:[,;/&]|\band\b|\bor\b) ?", clean(cell))):
        with suppress(Refusal):
            if "weapon" not in found:
                found["weapon"] = ruleset().weapon_name(weapon)
                continue
        others.append(quoted(weapon))
    return found | {
        "remark": others and f"{listed(others, most=4)} left out, as the sheet holds one missile weapon."
    }


def _player(cell: str) -> Fields:
    if mention := _PLAYER.fullmatch(name := clean(cell)[:100]):
        return {"player": Player(int(mention[2]), mention[1][: limits.NAME] or "someone")}
    return {"player_name": name}


def _monster(cell: str) -> Fields:
    if not (monster := ruleset().monster_called(cell)):
        raise Refusal(f"{quoted(cell)} is not in the bestiary. Leave it blank, and fill in ac and hd.")
    return {"kind": monster.name}


def _effects(cell: str) -> tuple[Effect, ...]:
    lines = [(line, _EFFECT.fullmatch(line)) for line in map(clean, cell.split("\n")) if line]
    limits.at_most(len(lines), 2 * limits.EFFECTS, "effects a figure")

    def named(text: str) -> str:
        return ruleset().effect_name(short_text(text))

    return tuple(
        Effect(named(m[1]), int(m[2] or 0) or None) if m else Effect(named(line)) for line, m in lines
    )


def _plainly(field: str, read: Callable[[str], object]) -> Callable[[str], Fields]:
    return lambda cell: {field: read(cell)}


def _one_of(words: Any, what: str) -> Callable[[str], object]:
    return lambda cell: keyword(cell, {word: word for word in get_args(words)}, what)


_PLAIN: dict[str, Callable[[str], object]] = {
    "name": figure_name,
    "race": lambda cell: keyword(cell, RACES, "a race"),
    "size": _one_of(Size, "a size"),
    "effects": _effects,
    "dex": _score,
    **dict.fromkeys(("damage", "hd"), clean),
    **dict.fromkeys(("active", "down"), lambda cell: keyword(cell, _YES_OR_NO, "yes or no") == "yes"),
}
_READERS: dict[str, Callable[[str], Fields]] = {
    **{column: _plainly(column, read) for column, read in _PLAIN.items()},
    "class": _class,
    "level": _level,
    "ac": _armor_class,
    "aac": partial(_armor_class, ascending=True),
    "hp": _hit_points,
    "weapon": _weapons,
    "player": _player,
    "monster": _monster,
}
