"""One figure's blows for the round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from rules.books.terms import Material
from rules.combat.damage import DamageSource, inflict, roll_wound
from rules.combat.events import Allowance, Exchange, Strike
from rules.combat.to_hit import NORMAL_MAN, AttackRoll, modifiers, own_row, rolls_as_a_man
from rules.dice.expression import Expression
from rules.dice.parser import weapon_damage
from rules.orders.context import OrderContext
from rules.state.figure import NOBODY, Figure

HIT_DICE_PLUS = "hit dice"


@dataclass(frozen=True, slots=True)
class MeleeOptions:
    """What the command says about every attacker's blows."""

    named: Sequence[Figure]
    given_acs: Mapping[int, int]
    material: Material | None
    damage: Expression | None
    modifier: int
    attacks: int | None


def blows_allowed(attacker: Figure, target: Figure) -> Allowance:
    """A blow for each hit die against normal types. Ruling: characters count hit dice too, not levels."""
    hit_dice = attacker.hit_dice
    if attacker.is_normal_type or not hit_dice:
        return Allowance(1)
    if target.is_normal_type:
        return Allowance(hit_dice.dice, f"{hit_dice} hit dice against normal types", many=True)
    return Allowance(1, "Against a fantastic type")


def strike_blows(
    scene: OrderContext, attacker: Figure, first: Figure, how: MeleeOptions, exchange: Exchange
) -> None:
    allowance = blows_allowed(attacker, first)
    count = exchange.count(allowance, how.attacks, "blow")
    exchange.allow(count)
    as_a_man = allowance.many and rolls_as_a_man(attacker, scene.house_rules.many_attacks)
    row = NORMAL_MAN if as_a_man else own_row(attacker)
    if as_a_man:
        exchange.explain("Each rolls as a normal man's.")
    plus = attacker.hit_dice.plus if allowance.many and attacker.hit_dice else 0
    weapon_plus = attacker.melee_plus if how.material in (None, "magic") else 0
    material = how.material or ("magic" if weapon_plus else "normal")
    edge = DamageSource(how.damage or weapon_damage(attacker.damage), material)
    target: Figure | None = first
    for blow in range(count):
        if not (target := _still_standing(scene, attacker, target, how.named)):
            exchange.spare += count - blow
            return
        if attacker.id != NOBODY and attacker.fighting and target.fighting:
            scene.engage(attacker, target)
        bonuses = modifiers(
            (weapon_plus, "magic weapon"), (how.modifier, "modifier"), (0 if blow else plus, HIT_DICE_PLUS)
        )
        roll = AttackRoll(*exchange.d20s.next(), bonuses, row, how.given_acs.get(target.id, target.ac))
        strike = Strike(attacker, target, "miss", None, roll, ac_given=target.id in how.given_acs)
        exchange.strikes.append(_land(scene, strike, roll, edge))


def _still_standing(
    scene: OrderContext, attacker: Figure, target: Figure | None, named: Sequence[Figure]
) -> Figure | None:
    """Ruling: spare blows go to other normal types, longest engaged first."""
    if target and not (target := scene.now(target)).down:
        return target
    others = chain(scene.opponents(attacker), map(scene.now, named))
    return next((other for other in others if other.is_normal_type and not other.down), None)


def _land(scene: OrderContext, strike: Strike, roll: AttackRoll, edge: DamageSource) -> Strike:
    attacker, target = strike.attacker, strike.against
    if roll.ac is None:
        strike.verdict, strike.wound = "unknown", roll_wound(target, edge, scene.dice)
    elif roll.hit:
        strike.verdict, strike.struck = "hit", target
        strike.wound = inflict(scene, roll_wound(target, edge, scene.dice))
        if (monster := attacker.monster) and monster.on_hit:
            scene.note(f"For the referee to apply: the {monster.name.lower()}'s hit {monster.on_hit}.")
    return strike
