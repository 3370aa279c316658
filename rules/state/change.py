"""What an order changed, and the little that must be kept to take it back."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import TypeAdapter

from rules.state.access import Power
from rules.state.figure import Figure, Player
from rules.state.table import Encounter, HouseRules, Journey, Referee, Table

FIGURE = TypeAdapter(Figure)
_FIELDS = tuple(field.name for field in fields(Figure))
Pair = tuple[Figure | None, Figure | None]


class Patch(NamedTuple):
    """Turns a figure back. Its shape is part of the stored format."""

    id: int
    stamp: int | None  # of the figure as the change left it; None if it left the table
    was: dict[str, Any] | None  # what each changed field held; None if the figure arrived
    effects_kept: int = 0  # how many go before those in `was`

    def fits(self, figure: Figure | None) -> bool:
        return self.stamp == (figure and _stamp(figure))

    def undone(self, figure: Figure | None) -> Figure | None:
        if self.was is None:
            return None
        now = FIGURE.dump_python(figure, mode="json") if figure else {}
        then = now | self.was
        if self.effects_kept:
            then["effects"] = now["effects"][: self.effects_kept] + then["effects"]
        return FIGURE.validate_python(then)


def _stamp(figure: Figure) -> int:
    """Being revealed does not stand in the way of an undo."""
    return crc32(FIGURE.dump_json(figure, exclude={"secret"}, exclude_defaults=True))


def patch_for(before: Figure | None, after: Figure | None) -> Patch:
    if not after:
        assert before
        return Patch(before.id, None, FIGURE.dump_python(before, mode="json", exclude_defaults=True))
    if not before:
        return Patch(after.id, _stamp(after), None)
    changed = {
        f for f in _FIELDS if (old := getattr(before, f)) is not (new := getattr(after, f)) and old != new
    }
    was, kept = FIGURE.dump_python(before, mode="json", include=changed - {"state", "sheet"}), 0
    if nested := changed & {"state", "sheet"}:
        was |= {part: {} for part in nested} | FIGURE.dump_python(
            before, mode="json", include=nested, exclude_defaults=True
        )
    if "effects" in changed:
        alike = [old == new for old, new in zip(before.effects, after.effects, strict=False)]
        kept = alike.index(False) if False in alike else len(alike)
        del was["effects"][:kept]
    return Patch(after.id, _stamp(after), was, kept)


@dataclass(frozen=True, slots=True)
class Change:
    figures: tuple[Pair, ...] = ()
    house_rules: tuple[HouseRules, HouseRules] | None = None
    referee: tuple[Referee | None, Referee | None] | None = None
    encounter: tuple[Encounter, Encounter] | None = None
    journey: tuple[Journey, Journey] | None = None

    def __bool__(self) -> bool:
        return bool(self.figures or self.house_rules or self.referee or self.encounter or self.journey)


@dataclass(frozen=True, slots=True)
class UndoRecord:
    """A change that can be taken back, with who made it and by what right. Field names are stored."""

    author: Player
    powers: frozenset[Power] = frozenset()
    patches: tuple[Patch, ...] = ()
    rest: Change = Change()  # all but the figures

    @property
    def is_empty(self) -> bool:
        return not self.patches and not self.rest


def undo_record(change: Change, author: Player, powers: frozenset[Power]) -> UndoRecord:
    patches = tuple(patch_for(*pair) for pair in change.figures if not _only_made_way(*pair))
    return UndoRecord(author, powers, patches, replace(change, figures=()))


def _only_made_way(before: Figure | None, after: Figure | None) -> bool:
    """Whether a secret figure gave up its name unbeknown to the author, whose undo must not depend on it."""
    return bool(before and after and after.formerly and after.formerly != before.formerly)


def change_between(old: Table, new: Table) -> Change:
    was = old.figures
    changed = [
        (before, f) for id, f in new.figures.items() if (before := was.get(id)) is not f and before != f
    ]
    arrivals = sum(before is None for before, _ in changed)
    anyone_left = len(was) + arrivals > len(new.figures)
    gone = [(figure, None) for id, figure in was.items() if id not in new.figures] if anyone_left else []
    return Change(
        (*changed, *gone),
        (old.house_rules, new.house_rules) if old.house_rules != new.house_rules else None,
        (old.referee, new.referee) if old.referee != new.referee else None,
        (old.encounter, new.encounter) if old.encounter != new.encounter else None,
        (old.journey, new.journey) if old.journey != new.journey else None,
    )
