"""What is kept of each command. Field names and defaults are part of the stored format."""

from dataclasses import dataclass
from typing import Any, Literal

from rules.books.terms import Hide
from rules.combat.into_melee import INTO_MELEE
from rules.dice.sources import Tape
from rules.state.change import UndoRecord
from rules.state.figure import Figure, Player
from rules.state.table import Table


@dataclass(frozen=True, slots=True)
class Place:
    channel: int
    guild: int | None = None
    parent: int | None = None  # of a thread


@dataclass(frozen=True, slots=True)
class Button:
    """A button.

    `again` works once for each user; `instead` replaces the entry's change, keeping its dice; `answer`
    settles a question; `in the channel` applies to a thread's parent.
    """

    label: str
    kind: Literal["undo", "again", "once", "instead", "answer", "in the channel"] = "once"
    order: dict[str, Any] | None = None
    lasts: Literal["round", "fight", "always"] = "fight"
    figures: tuple[int, ...] = ()  # who must still be on the table
    referee_only: bool = False


@dataclass(frozen=True, slots=True)
class LogEntry:
    id: int  # the interaction's
    author: Player
    at: float
    moment: tuple[int, bool, int]
    text: str = ""  # veiled
    hide: Hide = "hp"
    referee: int | None = None
    secret: bool = False
    deed: UndoRecord | None = None
    offers: tuple[Button, ...] = ()
    tape: Tape = ()
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Tracked:
    """A channel's tracker message."""

    encounter: int = 0
    message: int | None = None
    warned: bool = False


def check_sound(table: Table) -> None:
    if table.house_rules.into_melee not in INTO_MELEE:
        raise ValueError("an unknown into-melee rule")
    for figure in table.figures.values():
        if not _is_sound(figure, table):
            raise ValueError(f"figure {figure.id} breaks the rules")


def _is_sound(figure: Figure, table: Table) -> bool:
    opponents = [table.figures.get(id) for id in figure.engaged]
    return (
        0 < figure.id < table.next_id
        and figure.sheet.weapon in table.rules.weapons
        and (figure.hp is None or 0 <= figure.hp <= (figure.max_hp or 0))
        and all(other and figure.id in other.engaged and other.side != figure.side for other in opponents)
    )
