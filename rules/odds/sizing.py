"""How many of a monster give the party a certain chance, from the fights played so far at each count."""

from collections.abc import Mapping

from rules.odds.simulate import Tally

SAFE, EVEN = 0.9, 0.5
ROUGH = 0.03  # the margin that a side question settles for


def bracket(tallies: Mapping[int, Tally], chance: float) -> tuple[int, int | None]:
    """The most that leave the party that chance, and the next count that was tried."""
    below = max((count for count, tally in tallies.items() if tally.chance >= chance), default=0)
    return below, min((count for count in tallies if count > below), default=None)


def next_count(tallies: Mapping[int, Tally], chance: float, most: int) -> int | None:
    """Doubles, then halves the gap, then plays on wherever the two neighbours are in doubt."""
    below, above = bracket(tallies, chance)
    if above is None and below < most:
        return min(max(1, 2 * below), most)
    if above and above - below > 1:
        return (below + above) // 2
    ends = [count for count in (below, above) if count]
    in_doubt = [n for n in ends if tallies[n].margin > max(ROUGH, abs(tallies[n].chance - chance))]
    return min(in_doubt, key=lambda count: tallies[count].fights, default=None)
