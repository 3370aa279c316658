"""The before and after of what an action touched. Field names are part of the stored format."""

from dataclasses import dataclass

from rules.state.access import Power
from rules.state.figure import Figure, Player
from rules.state.table import Encounter, HouseRules, Referee, Table


@dataclass(frozen=True, slots=True)
class Change:
    figures: tuple[tuple[Figure | None, Figure | None], ...] = ()
    house_rules: tuple[HouseRules, HouseRules] | None = None
    referee: tuple[Referee | None, Referee | None] | None = None
    encounter: tuple[Encounter, Encounter] | None = None

    def __bool__(self) -> bool:
        return bool(self.figures or self.house_rules or self.referee or self.encounter)


@dataclass(frozen=True, slots=True)
class UndoRecord:
    """A change that can be taken back, with who made it and by what right."""

    change: Change
    author: Player
    powers: frozenset[Power] = frozenset()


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
    )
