"""Finds the words for any order's facts."""

from collections.abc import Callable
from typing import Any, get_type_hints

from bot.render import attacks as strikes
from bot.render import checks, dice, encounter, odds
from bot.render import figures as sheets
from bot.render import table as status
from bot.render import wounds as events
from bot.render.message import escape
from bot.render.phrases import names
from rules.orders.base import Outcome

_WRITERS: tuple[Callable[[Any], list[str]], ...] = (
    *(strikes.exchange, strikes.mass_fire, odds.odds, dice.rolled, status.status),
    *(events.links, events.hp_changed, events.wounds_carried, events.effect_changed),
    *(checks.saves, checks.checked, checks.surprised, checks.turning),
    *(sheets.arrived, sheets.edited, sheets.removed, sheets.chosen),
    *(sheets.imported, sheets.party, sheets.portrait),
    *(encounter.started, encounter.new_round, encounter.ended, encounter.cleared, encounter.seated),
    *(encounter.rules_in_force, encounter.undone),
)
_BY_FACTS = {get_type_hints(writer)["facts"]: writer for writer in _WRITERS}


def words_for(outcome: Outcome, *remarks: str) -> str:
    """Markdown, with its secrets still veiled."""
    lines = _BY_FACTS[type(outcome.facts)](outcome.facts)
    notes = [*map(escape, outcome.notes), *remarks]
    if outcome.sketched:
        notes.append(f"Sketched in, with no hp: {names(outcome.sketched)}.")
    return "\n".join(filter(None, [*lines, " ".join(notes)]))
