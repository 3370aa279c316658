"""What a weapon's hit does to its victim."""

from rules.combat.combatant import Combatant
from rules.combat.damage import DamageSource, Wound, roll_wound
from rules.combat.fight import Fight


def inflict(fight: Fight, victim: Combatant, source: DamageSource) -> Wound:
    wound = roll_wound(victim, source, fight.dice)
    fight.hurt(victim, wound.damage, source.damage_type)
    if not wound.damage and source.damage_type != "holy":
        fight.remind(victim, "unharmed")
    return wound
