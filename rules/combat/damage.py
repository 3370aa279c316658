"""How hard a hit lands."""

from dataclasses import dataclass
from typing import Literal

from rules.books.terms import Harm, Material
from rules.combat.combatant import Combatant
from rules.dice.expression import Expression, Roll
from rules.dice.sources import Dice


@dataclass(frozen=True, slots=True)
class DamageSource:
    """The part of a weapon that does the damage."""

    damage: Expression
    material: Material = "normal"
    plus: int = 0
    missile: bool = False
    mundane: bool = False  # a normal type's missile, with no magic in bow or arrow

    def harm_to(self, victim: Combatant) -> Harm | Literal["protected"]:
        if self.mundane and any(condition.stops_normal_missiles for condition in victim.conditions):
            return "protected"
        traits = victim.sheet.traits
        return (traits.missiles if self.missile else traits.melee).of(self.material)

    def damage_to(self, victim: Combatant, rolled: int) -> int:
        """A roll is at least 1. Ruling: half rounds up, and double includes the plus."""
        full = max(1, rolled + self.plus)
        taken = {"full": full, "double": 2 * full, "half": (full + 1) // 2, "no plus": max(1, rolled)}
        return taken.get(self.harm_to(victim), 0)


@dataclass(slots=True)
class Wound:
    victim: Combatant
    source: DamageSource
    roll: Roll
    damage: int


def roll_wound(victim: Combatant, source: DamageSource, dice: Dice) -> Wound:
    roll = source.damage.roll(dice)
    return Wound(victim, source, roll, source.damage_to(victim, roll.total))
