"""One channel's game. Field names and defaults are part of the stored format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.books.terms import Hide, MagicArrows, ManyAttacks, Side
from rules.state.figure import Figure


@dataclass(frozen=True, slots=True)
class HouseRules:
    into_melee: str = "odd-miss"
    many_attacks: ManyAttacks = "printed"
    magic_arrows: MagicArrows = "odnd"
    hide: Hide = "hp"


@dataclass(frozen=True, slots=True)
class Referee:
    id: int
    name: str
    standing: bool = False


@dataclass(frozen=True, slots=True)
class Encounter:
    number: int = 1
    name: str = ""
    started: bool = False  # by /encounter start, and so followed by a tracker
    over: bool = False
    round: int = 0
    initiative: tuple[int, int] | None = None  # the party's die, then the foes'
    alone: Side | None = None  # the side that has this round to itself
    surprised: tuple[Side, ...] = ()
    hp_brought: tuple[tuple[int, int], ...] = ()  # in a thread: each copied figure's id, and its hp then

    @property
    def moment(self) -> tuple[int, bool, int]:
        return self.number, self.over, self.round

    def awaits(self, figure: Figure) -> bool:
        """Whether the figure has yet to act in a counted round."""
        return figure.acted_in < self.round and figure.fighting and self.alone in (None, figure.side)


@dataclass(frozen=True, slots=True)
class Table:
    figures: Mapping[int, Figure] = field(default_factory=dict)  # in order of id
    house_rules: HouseRules = HouseRules()
    referee: Referee | None = None
    encounter: Encounter = Encounter()
    next_id: int = 1


def melee_around(figure: Figure, figures: Mapping[int, Figure]) -> list[Figure]:
    """The figure and everyone linked to it through engagements, nearest first."""
    melee, seen = [figure], {figure.id}
    for member in melee:
        melee.extend(figures[other] for other in member.engaged if other not in seen)
        seen.update(member.engaged)
    return melee


def melees(figures: Mapping[int, Figure]) -> list[list[Figure]]:
    found: list[list[Figure]] = []
    seen: set[int] = set()
    for figure in figures.values():
        if figure.engaged and figure.id not in seen:
            found.append(sorted(melee_around(figure, figures), key=lambda member: member.id))
            seen.update(member.id for member in found[-1])
    return found


def active_character(figures: Iterable[Figure], user_id: int) -> Figure | None:
    """The figure a player's commands use: the one they chose, else their first character."""
    own = [figure for figure in figures if figure.player and figure.player.id == user_id]
    return next((f for f in own if f.active), None) or next((f for f in own if f.is_character), None)
