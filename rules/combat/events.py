"""What came of one shot or blow, and of a command's worth of them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules import limits
from rules.combat.damage import Wound
from rules.combat.into_melee import CLEAR_SHOT, IntoMelee
from rules.combat.to_hit import AttackRoll
from rules.dice.sources import D20s, Dice
from rules.errors import Refusal
from rules.state.figure import Figure
from rules.text import counted

Verdict = Literal["hit", "miss", "unknown", "kill", "drive back"]
"""`unknown`: it depends on an AC that nobody has given."""


class Die(NamedTuple):
    sides: int
    face: int


class FantasyRoll(NamedTuple):
    faces: tuple[int, int]
    modifier: int
    score: int


@dataclass(slots=True)
class Strike:
    attacker: Figure
    against: Figure  # whom the dice were rolled against
    verdict: Verdict
    struck: Figure | None = None
    roll: AttackRoll | FantasyRoll | None = None
    wound: Wound | None = None
    ac_given: bool = False
    rule: IntoMelee = CLEAR_SHOT
    friends: tuple[Figure, ...] = ()  # in the line of fire, nearest first
    draw: Die | None = None
    stray_die: Die | None = None
    strays_at: tuple[int, ...] = ()  # for an unknown AC: those at which the nearest friend is struck

    @property
    def strikes_a_friend(self) -> bool:
        return self.struck is not None and self.struck.side == self.attacker.side


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many shots or blows, and in a few words why."""

    count: int
    why: str = ""
    many: bool = False  # the several rolls of the `many-attacks` rule


@dataclass(slots=True)
class Exchange:
    """All the strikes of one command."""

    noun: str  # arrow, bolt, blow
    d20s: D20s
    strikes: list[Strike] = field(default_factory=list)
    reasons: dict[str, None] = field(default_factory=dict)
    allowed: int = 0
    spare: int = 0  # allowed, but with nobody left to take them
    recalled: tuple[Figure, ...] = ()  # in a sketched melee: the target, then friends nobody named this time

    def allow(self, count: int) -> None:
        limits.at_most(count, limits.STRIKES_A_FIGURE, "shots or blows a figure")
        self.allowed += count
        if self.allowed > limits.STRIKES_A_COMMAND:
            raise Refusal(
                f"The limit is {limits.STRIKES_A_COMMAND:,} shots or blows a command. "
                "Send them in smaller groups."
            )

    def explain(self, reason: str) -> None:
        self.reasons[reason] = None

    def count(self, by_the_rules: Allowance, asked: int | None, noun: str) -> int:
        """The count to use, explained."""
        if asked is None:
            if by_the_rules.why:
                self.explain(f"{by_the_rules.why}: {counted(by_the_rules.count, noun)}.")
            return by_the_rules.count
        if asked > by_the_rules.count:
            self.explain(f"{counted(asked, noun)} as asked, where the rules allow {by_the_rules.count}.")
        return asked

    def check_entered(self, entered: int) -> None:
        if entered > self.allowed:
            raise Refusal(
                f"That is {counted(entered, 'roll')} for {counted(self.allowed, self.noun)}. "
                "Give no more than one d20 for each."
            )
        if entered and not any(isinstance(strike.roll, AttackRoll) for strike in self.strikes):
            raise Refusal("No d20 is rolled for this. Leave out rolls:.")


def roll_die(dice: Dice, sides: int) -> Die:
    return Die(sides, dice.roll(sides))
