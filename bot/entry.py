"""What is kept of each command. Field names and defaults are part of the stored format."""

from dataclasses import dataclass
from typing import Any, Literal

from rules.change import Deed
from rules.dice import Tape
from rules.figure import Player
from rules.terms import Hide


@dataclass(frozen=True, slots=True)
class Place:
    channel: int
    guild: int | None = None
    parent: int | None = None  # of a thread


@dataclass(frozen=True, slots=True)
class Offer:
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
class Entry:
    id: int  # the interaction's
    author: Player
    at: float
    moment: tuple[int, bool, int]
    text: str = ""  # veiled
    hide: Hide = "hp"
    referee: int | None = None
    secret: bool = False
    deed: Deed | None = None
    offers: tuple[Offer, ...] = ()
    tape: Tape = ()
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Tracked:
    """A channel's tracker message."""

    encounter: int = 0
    message: int | None = None
    warned: bool = False
