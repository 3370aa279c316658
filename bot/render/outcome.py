"""The words for any order's outcome."""

from bot.render import attacks, checks, dice, encounter, figures, odds, table, wounds  # noqa: F401  (they register)
from bot.render.describe import describe
from bot.render.message import escape
from bot.render.phrases import names
from rules.orders.base import Outcome


def words_for(outcome: Outcome, *remarks: str) -> str:
    """Markdown, with its secrets still veiled."""
    notes = [*attacks.remarks(outcome.facts), *map(escape, outcome.notes), *remarks]
    if outcome.sketched:
        notes.append(f"Sketched in, with no hp: {names(outcome.sketched)}.")
    return "\n".join(filter(None, [*describe(outcome.facts), " ".join(notes)]))
