"""Rolling a figure's hit points."""

from rules.combat.profile import Profile
from rules.dice.sources import Dice


def roll_hit_points(profile: Profile, dice: Dice) -> int | None:
    hit_dice, traits, sides = profile.hit_dice, profile.sheet.traits, profile.rules.numbers.hit_die
    if not hit_dice:
        return None
    if traits.hp_a_head or traits.hp_by_age:
        return max(1, (traits.hp_a_head or dice.roll(sides)) * hit_dice.dice + hit_dice.plus)
    return hit_dice.roll(dice, sides)
