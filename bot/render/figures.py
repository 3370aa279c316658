"""Figures arriving, changing and leaving."""

from collections.abc import Iterator

from bot.render.describe import describe
from bot.render.message import escape, number, sentence
from bot.render.phrases import armor, calling, effect_words, health, is_disguised, name, names, roster, verb
from bot.render.secrets import veil, veil_for
from rules.combat.archer import QUIVERS
from rules.combat.combatant import Combatant, Someone
from rules.orders.arrivals import Arrived
from rules.orders.characters import Chosen, Imported, Party
from rules.orders.edits import ON_THE_SHEET
from rules.orders.figures import Edited, Portrait, Removed
from rules.state.figure import Player
from rules.text import counted

_FIELD_NAMES = {"character_class": "class", "ac": "AC", "hd": "HD"}


@describe.register
def arrived(facts: Arrived) -> list[str]:
    figures, first = facts.figures, facts.figures[0]
    secretly = ", unseen until they act or are engaged" * first.secret
    head = f"**{names(figures)} {verb(figures, 'joins')} the {first.side}{secretly}:**"
    rolled = [str(figure.hp) for figure in figures]
    if len(set(rolled)) > 1:
        hit_points = f"; hp {', '.join(rolled)}"
    else:
        hit_points = f", {first.hp} hp{' each' * (len(figures) > 1)}"
    return [f"{head} {calling(first)}, {armor(first)}{veil_for(first, 'hp', hit_points)}."]


@describe.register
def edited(facts: Edited) -> list[str]:
    figures = facts.figures
    changes = ", ".join(_field(figures[0], field) for field in facts.fields)
    state = f"Now {roster(figures)}." if {"hp", "max_hp"} & set(facts.fields) else ""
    return [f"**{names(figures) if figures[1:] else escape(facts.was_called)} changed:** {changes}.", state]


def _field(figure: Someone, field: str) -> str:
    title = _FIELD_NAMES.get(field, field.replace("_", " "))
    value = getattr(figure.sheet if field in ON_THE_SHEET else figure, field)
    if field == "secret":
        return "hidden" if value else "revealed"
    if isinstance(value, Player):
        value = value.name
    words = f"{title} {number(value) if isinstance(value, int) else escape(value or 'not counted')}"
    if field in ("hp", "max_hp"):
        return veil_for(figure, "hp", words, title)
    return veil_for(figure, "ac", words, title) if field == "ac" else words


@describe.register
def removed(facts: Removed) -> list[str]:
    return [f"**{names(facts.figures)} {verb(facts.figures, 'leaves')} the table.**"]


@describe.register
def chosen(facts: Chosen) -> list[str]:
    player = escape(facts.figure.player.name) if facts.figure.player else ""
    return [f"**{player} now plays {name(facts.figure)}**{health(facts.figure)}."]


@describe.register
def imported(facts: Imported) -> list[str]:
    def as_read(figure: Combatant) -> str:
        hp = f"{figure.hp}{'' if figure.hp == figure.max_hp else f' of {figure.max_hp}'} hp"
        extras = [_field(figure, field) for field in ("dex", "damage") if getattr(figure.sheet, field)]
        parts = [
            calling(figure),
            armor(figure),
            f"{hp} (rolled)" if figure.name in facts.hp_rolled else hp,
            *extras,
        ]
        return f"{name(figure)}: {', '.join(parts)}."

    return [
        f"**Imported {counted(len(facts.added) + len(facts.replaced), 'figure')}.**",
        f"Replaced: {names(facts.replaced)}." if facts.replaced else "",
        *map(escape, facts.remarks),
        *map(as_read, [*facts.added, *facts.replaced]),
    ]


@describe.register
def party(facts: Party) -> list[str]:
    return [
        f"**The party, {counted(len(facts.figures), 'figure')}.** /character import reads this file back."
    ]


@describe.register
def portrait(facts: Portrait) -> list[str]:
    figure, monster, kind = facts.figure, facts.figure.sheet.traits, (facts.figure.sheet.kind or "").lower()
    kind = f"{kind}, " if kind not in figure.name.lower() else ""
    kind = veil("secret", kind) if is_disguised(figure) else kind
    lines = [
        f"**{name(figure)}**{health(figure)}: {kind}{calling(figure)}, {armor(figure)}.",
        sentence(", ".join(_kit(figure))) + ".",
        f"Fighting {names(facts.opponents, most=20)}." if facts.opponents else "",
        f"Effects: {', '.join(map(effect_words, figure.effects))}." if figure.effects else "",
        "A sketch: it has no hp, so damage is tallied. /character add or /spawn fills it in."
        * figure.is_sketch,
    ]
    if monster.move is not None:
        moves = f'Moves {monster.move}"' + (f', flies {monster.fly}".' if monster.fly else ".")
        lines.append(
            " ".join(filter(None, (moves, monster.on_hit and f"Its hit {monster.on_hit}.", monster.note)))
        )
        lines[-1] = veil("secret", lines[-1]) if is_disguised(figure) else lines[-1]
    return lines


def _kit(figure: Combatant) -> Iterator[str]:
    sheet, profile = figure.sheet, figure.profile
    yield f"side {figure.side}"
    if figure.player:
        yield f"played by {escape(figure.player.name)}"
    if sheet.character_class:
        yield f"{profile.hit_dice} HD"
    yield "superhero" if profile.is_superhero else "hero" if profile.is_hero else profile.size
    yield "normal type" if profile.is_normal_type else "fantastic type"
    yield from (sheet.weapon, f"damage {profile.damage.notation}")
    yield from (_field(figure, field) for field in ("dex", "bow_plus", "melee_plus") if getattr(sheet, field))
    if figure.secret:
        yield "hidden"
    yield from (_field(figure, quiver) for quiver in QUIVERS.values() if getattr(figure, quiver) is not None)
