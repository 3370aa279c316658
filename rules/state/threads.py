"""A thread's table begins as a copy of its channel's."""

from collections.abc import Iterable, Mapping

from rules.state.figure import Figure
from rules.state.table import Encounter, Table


def copy_for_a_thread(channel: Table) -> Table:
    """The rules, the party and a standing referee. Ids are kept, so that wounds can be carried back."""
    party = {
        id: figure.between_fights()
        for id, figure in channel.figures.items()
        if figure.side == "party" and not figure.is_sketch and not figure.secret
    }
    referee = channel.referee if channel.referee and channel.referee.standing else None
    if not party and not referee and channel.house_rules == Table().house_rules:
        return Table()
    encounter = Encounter(hp_brought=hit_points(party.values()))
    return Table(party, channel.house_rules, referee, encounter, channel.next_id)


def hit_points(figures: Iterable[Figure]) -> tuple[tuple[int, int], ...]:
    return tuple((figure.id, figure.hp) for figure in figures if figure.hp is not None)


def wounds_since(
    brought: Iterable[tuple[int, int]], figures: Mapping[int, Figure]
) -> tuple[tuple[int, int], ...]:
    now = dict(hit_points(figures.values()))
    return tuple((id, now[id] - hp) for id, hp in brought if now.get(id, hp) != hp)
