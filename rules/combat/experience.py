"""What a defeated foe is worth."""

from rules.books.monsters import Harms
from rules.books.scales import on_scale
from rules.combat.profile import Profile


def worth(profile: Profile) -> int:
    hit_dice, numbers = profile.hit_dice, profile.rules.numbers
    if not hit_dice:
        return 0
    if not numbers.experience:  # a plus counts as a die. Ruling: a part of one is worth half
        return (
            numbers.experience_a_die * (hit_dice.dice + (hit_dice.plus > 0)) or numbers.experience_a_die // 2
        )
    base, each = on_scale(numbers.experience, hit_dice.rank)
    return base + each * (hit_dice.stars or len(_feats(profile)))


def _feats(profile: Profile) -> set[str]:
    traits = profile.sheet.traits
    others = {
        "regeneration": traits.regeneration,
        "spells": profile.slots,
        "weapon immunity": traits.melee != Harms(),
    }
    of_abilities = {ability.feat for ability in (*traits.on_hit, *traits.specials) if ability.feat}
    return {*traits.feats, *of_abilities, *(feat for feat, has in others.items() if has)}
