"""What happens in a fight. An event holds the combatants themselves, so it shows them as they now stand."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.combat.combatant import Combatant
from rules.combat.damage import Wound
from rules.combat.into_melee import CLEAR_SHOT, IntoMelee
from rules.combat.to_hit import AttackRoll

Verdict = Literal["hit", "miss", "unknown", "kill", "drive back"]
"""`unknown`: it depends on an AC that nobody has given."""

Ground = Literal[
    "hit dice",
    "fantastic target",
    "fantasy combat",
    "hero",
    "superhero",
    "hero at the fantastic",
    "standing",
    "standing in melee",
    "standing with no bow",
    "standing and fantastic",
]


class Event:
    __slots__ = ()


class Die(NamedTuple):
    sides: int
    face: int


class FantasyRoll(NamedTuple):
    faces: tuple[int, int]
    modifier: int
    score: int


class Allowance(NamedTuple):
    """How many shots or blows, and on what ground."""

    number: int
    ground: Ground | None = None
    many: bool = False  # the several rolls of the `many-attacks` rule


@dataclass(slots=True)
class Allowed(Event):
    attacker: Combatant
    allowance: Allowance
    asked: int | None = None
    missiles: bool = False
    as_a_man: bool = False


@dataclass(slots=True)
class Strike(Event):
    attacker: Combatant
    against: Combatant  # whom the dice were rolled against
    verdict: Verdict
    roll: AttackRoll | FantasyRoll | None = None
    struck: Combatant | None = None
    wound: Wound | None = None
    ac_given: bool = False
    rule: IntoMelee = CLEAR_SHOT
    friends: tuple[Combatant, ...] = ()  # in the line of fire, nearest first
    draw: Die | None = None
    stray_die: Die | None = None
    strays_at: tuple[int, ...] = ()  # for an unknown AC: those at which the nearest friend is struck

    @property
    def strikes_a_friend(self) -> bool:
        return self.struck is not None and self.struck.side == self.attacker.side


@dataclass(slots=True)
class Spare(Event):
    """Shots or blows with nobody left to take them."""

    number: int


@dataclass(slots=True)
class HalflingsPaired(Event):
    extra_shot: bool  # not against a fantastic type


@dataclass(slots=True)
class MayShootBack(Event):
    figure: Combatant


@dataclass(slots=True)
class Reminded(Event):
    """Something in a monster's entry is for the referee to apply now."""

    monster: Combatant
    text: str


@dataclass(slots=True)
class SaveRolled(Event):
    figure: Combatant
    natural: int
    entered: bool
    needed: int
    saved: bool


@dataclass(slots=True)
class Expired(Event):
    figure: Combatant
    effect: str


@dataclass(slots=True)
class Regenerated(Event):
    figure: Combatant
    rises: bool
