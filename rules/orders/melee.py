"""Melee, from one blow to a side's whole turn."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from rules.books.terms import Material, opposite
from rules.combat.events import Exchange
from rules.combat.melee import MeleeOptions, blows_allowed, strike_blows
from rules.dice.parser import weapon_damage
from rules.dice.sources import D20s, entered_d20s
from rules.errors import Refusal
from rules.orders import actors as combatants
from rules.orders.actors import sketch_in
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import ArmorClass, Bonus, DamageDice, Level, Strikes
from rules.orders.lookup import FigureLookup, Stranger, anyone, known
from rules.state.figure import Figure


class Attack(Order):
    target: str | None = None
    attacker: str | None = None
    ac: ArmorClass | None = None
    level: Level | None = None
    material: Material | None = None
    modifier: Bonus = 0
    attacks: Strikes | None = None
    rolls: str | None = None
    damage: DamageDice | None = None
    only_waiting: bool = False  # from a button: passes over those who have acted this round

    def resolve(self, scene: OrderContext) -> Exchange:
        attackers, targets, grouped = self._cast(scene)
        exposed = targets or [foe for attacker in attackers for foe in scene.opponents(attacker)]
        given_acs = combatants.give_ac(scene, exposed, self.ac)
        damage = weapon_damage(self.damage) if self.damage else None
        how = MeleeOptions(targets, given_acs, self.material, damage, self.modifier, self.attacks)
        entered = entered_d20s(self.rolls)
        exchange = Exchange("blow", D20s(scene.dice, entered))
        waiting, acting, idle = deque(targets), [], []
        for attacker in attackers:
            now = scene.now(attacker)
            if target := _opponent(scene, now, waiting, keeps_its_own=attacker.id in grouped):
                acting.append(attacker)
                strike_blows(scene, now, target, how, exchange)
                if not attacker.is_normal_type:
                    combatants.note_unknown_hit_dice(scene, [target])
            else:
                idle.append(attacker)
                if exposed and (attacker.engaged or targets):  # its opponent fell first
                    exchange.allow(self.attacks or blows_allowed(attacker, exposed[0]).count)
        if not acting:
            who = combatants.names(idle)
            raise Refusal(
                f"{who} {'is' if len(idle) == 1 else 'are'} not in melee. Say whom to attack with target:."
            )
        combatants.ready(scene, acting)
        if idle:
            scene.note(f"Idle, with nobody to fight: {combatants.names(idle)}.")
        exchange.check_entered(len(entered))
        return exchange

    def _cast(self, scene: OrderContext) -> tuple[list[Figure], list[Figure], set[int]]:
        """The attackers, the standing targets, and which attackers came in a group."""
        naming = FigureLookup(scene)
        actors: Sequence[Figure | Stranger] = []
        if self.attacker:
            actors = naming.figures_or_strangers(self.attacker)
        elif character := scene.own_character():
            actors = [character]
        elif not self.target:
            raise Refusal("You have no character here. Give a target:, or an attacker: such as foes.")
        foes = (
            FigureLookup(scene, near=known(actors)).figures_or_strangers(self.target) if self.target else []
        )
        side = combatants.acting_side(actors, foes)
        targets = sketch_in(scene, foes, opposite(side))
        attackers = sketch_in(scene, actors, side) or [combatants.unnamed_actor(scene, side)]
        for attacker in known(actors):
            combatants.check_able(scene, attacker)
        if self.only_waiting and not (attackers := [a for a in attackers if scene.encounter.awaits(a)]):
            raise Refusal("They have no attack left this round. Press Next round.")
        attackers = [combatants.at_level(scene, attacker, self.level) for attacker in attackers]
        return attackers, combatants.opposed(attackers, targets), naming.grouped


def _opponent(
    scene: OrderContext, attacker: Figure, waiting: deque[Figure], keeps_its_own: bool
) -> Figure | None:
    """A named target it already fights; else, for one of a group, its own opponent; else the next named."""
    opponents = scene.opponents(attacker)
    named = {target.id for target in waiting} if opponents else set()
    if already := next((opponent for opponent in opponents if opponent.id in named), None):
        return already
    if opponents and (keeps_its_own or not waiting):
        return opponents[0]
    while waiting:
        if not (target := scene.now(waiting.popleft())).down:
            waiting.append(target)
            return target
    return None


Pair = tuple[Figure, Figure]


@dataclass(frozen=True, slots=True)
class Links:
    pairs: list[Pair]
    made: bool


def _check_say(scene: OrderContext, pairs: list[Pair]) -> None:
    for one, other in pairs:
        if not other.belongs_to(scene.user.id):
            scene.may.to_act_for(one)


class Engage(Order):
    who: str
    opponents: str

    def resolve(self, scene: OrderContext) -> Links:
        ones = FigureLookup(scene).figures_or_strangers(self.who)
        others = FigureLookup(scene).figures_or_strangers(self.opponents)
        side = combatants.acting_side(ones, others)
        left, right = sketch_in(scene, ones, side), sketch_in(scene, others, opposite(side))
        combatants.in_the_fight([*left, *right])
        combatants.opposed(left, right)
        pairs = [(left[n % len(left)], right[n % len(right)]) for n in range(max(len(left), len(right)))]
        _check_say(scene, pairs)
        for pair in pairs:
            scene.engage(*pair)
        return Links(pairs, made=True)


class Disengage(Order):
    who: str
    opponents: str | None = None

    def resolve(self, scene: OrderContext) -> Links:
        leaving = FigureLookup(scene, anyone).figures(self.who)
        left = FigureLookup(scene, anyone, near=leaving).figures(self.opponents) if self.opponents else None
        ids = None if left is None else {figure.id for figure in left}
        pairs = [
            (one, other)
            for one in leaving
            for other in scene.opponents(one)
            if ids is None or other.id in ids
        ]
        if not pairs:
            whom = f" with {combatants.names(left)}" if left else ""
            raise Refusal(f"{combatants.names(leaving)}: not in melee{whom}. /status shows who is.")
        if left is None:
            for figure in leaving:
                scene.may.to_act_for(figure)
        _check_say(scene, pairs)
        for pair in pairs:
            scene.disengage(*pair)
        return Links(pairs, made=False)
