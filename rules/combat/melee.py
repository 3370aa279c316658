"""One figure's blows for the round."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from rules.books.terms import Material
from rules.combat.combatant import Combatant
from rules.combat.damage import DamageSource, roll_wound
from rules.combat.events import Allowance, Allowed, Reminded, Spare, Strike
from rules.combat.fight import Fight
from rules.combat.to_hit import AttackRoll, modifiers, rolls_as_a_man
from rules.dice.expression import Expression

HIT_DICE_PLUS = "hit dice"


@dataclass(frozen=True, slots=True)
class MeleeOptions:
    """What a command says about every attacker's blows."""

    named: Sequence[Combatant] = ()
    given_acs: Mapping[int, int] = field(default_factory=dict)
    material: Material | None = None
    damage: Expression | None = None
    modifier: int = 0
    attacks: int | None = None


PLAIN = MeleeOptions()


def blows_allowed(attacker: Combatant, target: Combatant) -> Allowance:
    """A blow for each hit die against normal types. Ruling: characters count hit dice too, not levels."""
    hit_dice = attacker.profile.hit_dice
    if attacker.profile.is_normal_type or not hit_dice:
        return Allowance(1)
    if target.profile.is_normal_type:
        return Allowance(hit_dice.dice, "hit dice", many=True)
    return Allowance(1, "fantastic target")


def next_opponent(
    fight: Fight, attacker: Combatant, waiting: deque[Combatant], keeps_its_own: bool
) -> Combatant | None:
    """A named target it already fights; else, for one of a group, its own opponent; else the next named."""
    opponents = fight.within_reach(attacker)
    if already := next((opponent for opponent in opponents if opponent in waiting), None):
        return already
    if opponents and (keeps_its_own or not waiting):
        return opponents[0]
    while waiting:
        if not (target := waiting.popleft()).down:
            waiting.append(target)
            return target
    return None


def strike_blows(fight: Fight, attacker: Combatant, first: Combatant, how: MeleeOptions = PLAIN) -> None:
    allowance, profile = blows_allowed(attacker, first), attacker.profile
    count = how.attacks or allowance.number
    as_a_man = allowance.many and rolls_as_a_man(attacker, fight.house_rules.many_attacks)
    fight.events.append(Allowed(attacker, allowance, how.attacks, as_a_man=as_a_man))
    fight.act(attacker)
    row = fight.rules.normal_man if as_a_man else profile.row
    plus = profile.hit_dice.plus if allowance.many and profile.hit_dice else 0
    weapon_plus = attacker.sheet.melee_plus if how.material in (None, "magic") else 0
    source = DamageSource(
        how.damage or profile.damage, how.material or ("magic" if weapon_plus else "normal")
    )
    target: Combatant | None = first
    for blow in range(count):
        if not (target := _still_standing(fight, attacker, target, how.named)):
            fight.events.append(Spare(count - blow))
            return
        if attacker.fighting and target.fighting:
            fight.engage(attacker, target)
        bonuses = modifiers(
            (weapon_plus, "magic weapon"), (how.modifier, "modifier"), (0 if blow else plus, HIT_DICE_PLUS)
        )
        roll = AttackRoll(*fight.d20s.next(), bonuses, row, how.given_acs.get(target.id, target.sheet.ac))
        strike = Strike(attacker, target, "miss", roll, ac_given=target.id in how.given_acs)
        fight.events.append(strike)
        if roll.ac is None:
            strike.verdict, strike.wound = "unknown", roll_wound(target, source, fight.dice)
        elif roll.hits():
            strike.verdict, strike.struck = "hit", target
            strike.wound = roll_wound(target, source, fight.dice)
            fight.hurt(target, strike.wound.damage)
            if attacker.sheet.traits.on_hit:
                fight.events.append(Reminded(attacker, attacker.sheet.traits.on_hit))


def _still_standing(
    fight: Fight, attacker: Combatant, target: Combatant | None, named: Sequence[Combatant]
) -> Combatant | None:
    """Ruling: spare blows go to other normal types, longest engaged first."""
    if target and not target.down:
        return target
    others = chain(fight.within_reach(attacker), named)
    return next((other for other in others if other.profile.is_normal_type and not other.down), None)
