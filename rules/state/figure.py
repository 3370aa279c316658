from dataclasses import dataclass, replace

from rules.books.conditions import OUT_OF_THE_FIGHT, Effect
from rules.books.hit_dice import HitDice, character_hit_dice, read_hit_dice
from rules.books.monsters import BESTIARY, Monster
from rules.books.terms import CharacterClass, Race, Side, Size

NOBODY = 0
"""The id of an actor who has no figure on the table."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Mishap:
    """What one friend's stray missiles did to a figure in this encounter."""

    shooter: str
    hits: int
    damage: int


@dataclass(frozen=True, slots=True)
class Figure:
    """Anyone in the fight. Field names and defaults are part of the stored format."""

    id: int
    name: str
    side: Side
    kind: str | None = None
    character_class: CharacterClass | None = None
    level: int = 0
    race: Race | None = None
    hd: str | None = None
    ac: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    dex: int | None = None
    size: Size | None = None
    weapon: str = "short bow"
    damage: str = "1d6"
    bow_plus: int = 0
    melee_plus: int = 0
    arrows: int | None = None
    silver_arrows: int | None = None
    magic_arrows: int | None = None
    player: Player | None = None
    active: bool = False
    secret: bool = False
    down: bool = False  # not the same as 0 hp: a troll heals while down, and a sketch has no hp
    tally: int = 0
    effects: tuple[Effect, ...] = ()
    engaged: tuple[int, ...] = ()  # longest first
    mishaps: tuple[Mishap, ...] = ()
    acted_in: int = 0
    crossbow_shot_in: int = 0
    wounded_in: int | None = None

    @property
    def is_sketch(self) -> bool:
        return self.hp is None

    @property
    def is_character(self) -> bool:
        return self.character_class is not None and not self.is_sketch

    @property
    def monster(self) -> Monster | None:
        return BESTIARY[self.kind] if self.kind else None

    @property
    def hit_dice(self) -> HitDice | None:
        if self.character_class:
            return character_hit_dice(self.character_class, self.level)
        return read_hit_dice(self.hd) if self.hd else None

    @property
    def is_normal_type(self) -> bool:
        hit_dice = self.hit_dice
        return hit_dice is None or hit_dice.dice < 2

    @property
    def is_hero(self) -> bool:
        return self.character_class == "fighter" and self.level >= 4

    @property
    def is_superhero(self) -> bool:
        return self.is_hero and self.level >= 8 and self.race in ("human", None)

    @property
    def stature(self) -> Size:
        return self.size or ("small" if self.race == "halfling" else "medium")

    @property
    def out(self) -> str | None:
        """The effect that keeps this figure out of the fight."""
        if not self.effects:
            return None
        return next((effect.name for effect in self.effects if effect.name in OUT_OF_THE_FIGHT), None)

    @property
    def fighting(self) -> bool:
        return not self.down and not self.out

    @property
    def defeated(self) -> bool:
        return self.down or any(self.has(name) for name in OUT_OF_THE_FIGHT if name != "away")

    @property
    def health(self) -> str:
        if self.down:
            return "down"
        if self.hp is None or self.max_hp is None:
            return "sketch"
        return "unhurt" if self.hp == self.max_hp else "hurt" if self.hp * 2 > self.max_hp else "badly hurt"

    def between_fights(self) -> "Figure":
        return replace(self, engaged=(), mishaps=(), acted_in=0, crossbow_shot_in=0, wounded_in=None)

    def has(self, effect: str) -> bool:
        return any(held.name == effect for held in self.effects)

    def belongs_to(self, user_id: int) -> bool:
        return self.player is not None and self.player.id == user_id
