"""A figure's statistics. Field names and defaults are part of the stored format."""

from dataclasses import dataclass
from functools import lru_cache

from rules.books.monsters import Monster, Traits
from rules.books.terms import CharacterClass, Race, Rank, Size


@dataclass(frozen=True, slots=True)
class Sheet:
    kind: str | None = None  # the monster that it was spawned as; only a label, since the rest is copied
    character_class: CharacterClass | None = None
    level: int = 0
    race: Race | None = None
    hd: str | None = None
    ac: int | None = None
    dex: int | None = None
    constitution: int | None = None
    size: Size | None = None
    weapon: str | None = None  # for missiles
    damage: str | None = None
    bow_plus: int = 0
    melee_plus: int = 0
    rank: Rank | None = None  # where it starts each fight, if not where its calling puts it
    traits: Traits = Traits()


def sheet_of(monster: Monster) -> Sheet:
    return Sheet(
        monster.name,
        race=monster.race,
        hd=monster.hd,
        ac=monster.ac,
        size=monster.size,
        weapon=monster.weapon,
        traits=monster.traits,
    )


@lru_cache(maxsize=2_048)
def shared(sheet: Sheet) -> Sheet:
    """One copy for all like figures, which is most of what keeps thousands of tables in memory."""
    return sheet
