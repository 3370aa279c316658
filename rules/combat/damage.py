"""How hard a hit lands."""

from dataclasses import dataclass
from typing import Literal

from rules.books.conditions import PROTECTION
from rules.books.terms import Harm, Material
from rules.combat.fight import Board
from rules.dice.expression import Expression, Roll
from rules.dice.sources import Dice
from rules.state.figure import Figure


@dataclass(frozen=True, slots=True)
class DamageSource:
    """The part of a weapon that does the damage."""

    damage: Expression
    material: Material = "normal"
    plus: int = 0
    missile: bool = False
    mundane: bool = False  # a normal type's missile, with no magic in bow or arrow

    def harm_to(self, victim: Figure) -> Harm | Literal["protected"]:
        if self.mundane and victim.has(PROTECTION):
            return "protected"
        if not (monster := victim.monster):
            return "full"
        return (monster.missiles if self.missile else monster.melee)[self.material]

    def damage_to(self, victim: Figure, rolled: int) -> int:
        """A roll is at least 1. Ruling: half rounds up, and double includes the plus."""
        full = max(1, rolled + self.plus)
        taken = {"full": full, "double": 2 * full, "half": (full + 1) // 2, "no plus": max(1, rolled)}
        return taken.get(self.harm_to(victim), 0)


@dataclass(frozen=True, slots=True)
class Wound:
    victim: Figure  # as the wound left it
    edge: DamageSource
    roll: Roll
    damage: int


def roll_wound(victim: Figure, edge: DamageSource, dice: Dice) -> Wound:
    roll = edge.damage.roll(dice)
    return Wound(victim, edge, roll, edge.damage_to(victim, roll.total))


def inflict(board: Board, wound: Wound) -> Wound:
    return Wound(board.hurt(wound.victim, wound.damage), wound.edge, wound.roll, wound.damage)
