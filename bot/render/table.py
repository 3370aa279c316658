"""The table at a glance, for `/status` and the tracker."""

from collections.abc import Iterator
from functools import partial

from bot.render.describe import describe
from bot.render.message import escape, sentence
from bot.render.phrases import armor, effect_words, names, roster
from rules.books.terms import SIDES
from rules.combat.combatant import Someone, melees
from rules.combat.fight import awaits
from rules.orders.table import Overview
from rules.state.table import Encounter, Table


def title(encounter: Encounter) -> str:
    """Plain text."""
    parts = [encounter.name, f"round {encounter.round}" if encounter.round else ""]
    return ", ".join(filter(None, parts)) if encounter.name else sentence(parts[1]) or "The table"


def initiative(encounter: Encounter) -> str:
    if encounter.alone:
        return f"{sentence(encounter.alone)} alone, by surprise."
    if not encounter.initiative:
        return ""
    party, foes = encounter.initiative
    first = "Simultaneous" if party == foes else "Party first" if party > foes else "Foes first"
    return f"{first} (party {party}, foes {foes})."


@describe.register
def status(facts: Overview) -> list[str]:
    table, encounter = facts.table, facts.table.encounter
    figures = list(table.figures.values())
    listing = partial(roster, more=partial(_details, facts.every_number))
    lines = [f"**{escape(title(encounter))}.** {initiative(encounter)}".rstrip(), _head_count(table)]
    for melee in melees(table.figures):
        lines.append("⚔ " + " **vs** ".join(listing([f for f in melee if f.side == side]) for side in SIDES))
    for side in SIDES:
        if free := [f for f in figures if f.side == side and f.fighting and not f.engaged]:
            lines.append(f"**{sentence(side)}, free:** {listing(free)}")
    if out := [figure for figure in figures if figure.out and not figure.down]:
        lines.append(f"**Out of the fight:** {listing(out)}")
    if down := [figure for figure in figures if figure.down]:
        lines.append(f"**Down:** {listing(down) if facts.every_number else names(down, most=None)}")
    if encounter.round:
        lines.append(
            f"**Yet to act:** {names(filter(partial(awaits, encounter), figures), most=None) or 'nobody'}"
        )
    return lines


def is_a_tracker(text: str) -> bool:
    return text.partition("\n")[2].startswith(("Fighting fit", "Nobody is here yet"))


def _head_count(table: Table) -> str:
    referee = f" Referee: {escape(table.referee.name)}." if table.referee else ""
    if not table.figures:
        return f"Nobody is here yet. Try /fire target:orc allies:Kaytar, or /help.{referee}"
    sides = {side: [f.fighting for f in table.figures.values() if f.side == side] for side in SIDES}
    counts = ", ".join(f"{side} {sum(up)} of {len(up)}" for side, up in sides.items() if up)
    return f"Fighting fit: {counts}.{referee}"


def _details(every_number: bool, figure: Someone) -> Iterator[str]:
    if every_number:
        yield armor(figure)
    if figure.secret:
        yield "secret"
    yield from map(effect_words, figure.effects)
