"""A bestiary's entry. `Traits` is copied to each figure, so its field names are part of the stored format."""

from dataclasses import dataclass

from rules.books.terms import Harm, Material, Race, Size


@dataclass(frozen=True, slots=True)
class Regeneration:
    hp: int
    delay: int = 0  # rounds after the first wound
    rises_at: int | None = None  # None: it stops once the monster is down
    stopped_by: str | None = None


@dataclass(frozen=True, slots=True)
class Harms:
    """What each material does to a monster."""

    normal: Harm = "full"
    silver: Harm = "full"
    magic: Harm = "full"

    def of(self, material: Material) -> Harm:
        harm: Harm = getattr(self, material)
        return harm


@dataclass(frozen=True, slots=True)
class Traits:
    """What sets a kind of monster apart from a man."""

    damage: str | None = None
    move: int | None = None
    fly: int | None = None
    missiles: Harms = Harms()
    melee: Harms = Harms()
    fantasy: str | None = None  # its column of the Fantasy Combat Table
    undead: str | None = None  # its row for turning
    regeneration: Regeneration | None = None
    on_hit: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Monster:
    name: str
    ac: int
    hd: str
    size: Size
    race: Race | None = None
    traits: Traits = Traits()
