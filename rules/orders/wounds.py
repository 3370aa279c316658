"""Damage and healing that no attack roll decides."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from rules import limits
from rules.books.conditions import Effect, effect_name
from rules.combat.fight import Board
from rules.dice.expression import Roll
from rules.dice.parser import parse
from rules.errors import Refusal
from rules.orders.actors import names, sketch_in
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Rounds
from rules.orders.lookup import FigureLookup, anyone
from rules.state.figure import Figure
from rules.text import fold, listed, quoted


@dataclass(frozen=True, slots=True)
class HpChanged:
    figures: list[Figure]
    roll: Roll
    amount: int
    healed: bool


@dataclass(frozen=True, slots=True)
class WoundsCarried:
    figures: list[Figure]


def _amount(scene: OrderContext, typed: str) -> tuple[Roll, int]:
    roll = parse(typed).roll(scene.dice)
    if not roll.throws and roll.total < 1:
        raise Refusal("The amount has to be 1 or more. /damage takes hp away and /heal gives it back.")
    if not roll.throws:
        limits.at_most(roll.total, limits.HP, "hp")
    return roll, min(max(1, roll.total), limits.HP)


class Damage(Order):
    target: str
    amount: str

    def resolve(self, scene: OrderContext) -> HpChanged:
        targets = sketch_in(scene, FigureLookup(scene).figures_or_strangers(self.target))
        roll, amount = _amount(scene, self.amount)
        return HpChanged([scene.hurt(target, amount) for target in targets], roll, amount, healed=False)


class Heal(Order):
    target: str
    amount: str

    def resolve(self, scene: OrderContext) -> HpChanged:
        targets = FigureLookup(scene, lambda figure: not figure.out, narrow=False).figures(self.target)
        roll, amount = _amount(scene, self.amount)
        return HpChanged([scene.heal(target, amount) for target in targets], roll, amount, healed=True)


class CarryWounds(Order):
    """Gives a channel's party the hp that its copy gained or lost in a thread."""

    changes: tuple[tuple[int, int], ...]

    def resolve(self, scene: OrderContext) -> WoundsCarried:
        here = {figure.id: figure for figure in scene.known() if not figure.secret}
        changes = [(here[id], change) for id, change in self.changes if id in here]
        if not changes:
            raise Refusal("Those figures have left the channel's table, so there is nothing to carry back.")
        return WoundsCarried([scene.heal(f, hp) if hp > 0 else scene.hurt(f, -hp) for f, hp in changes])


EffectName = Annotated[str, AfterValidator(effect_name)]


@dataclass(frozen=True, slots=True)
class EffectChanged:
    figures: list[Figure]
    effect: Effect
    added: bool


def _without(figure: Figure, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in figure.effects if fold(effect.name) != fold(name))


def lay_effect(board: Board, figure: Figure, effect: Effect) -> Figure:
    effects = (*_without(board.now(figure), effect.name), effect)
    if len(effects) > limits.EFFECTS:
        raise Refusal(f"The limit is {limits.EFFECTS} effects a figure. Take one off {figure.name} first.")
    return board.update(figure, effects=effects)


def _may_yet_fight(figure: Figure) -> bool:
    """A fallen troll is still worth burning."""
    return figure.fighting or bool(figure.down and figure.monster and figure.monster.regeneration)


class AddEffect(Order):
    target: str
    name: EffectName
    rounds: Rounds | None = None

    def resolve(self, scene: OrderContext) -> EffectChanged:
        # The fallen are burned as often as the standing, so `troll` must not mean the one on its feet.
        naming = FigureLookup(scene, _may_yet_fight, narrow=self.name != "burned")
        targets = sketch_in(scene, naming.figures_or_strangers(self.target))
        effect = Effect(self.name, self.rounds)
        return EffectChanged([lay_effect(scene, target, effect) for target in targets], effect, added=True)


class RemoveEffect(Order):
    target: str
    name: EffectName

    def resolve(self, scene: OrderContext) -> EffectChanged:
        targets = FigureLookup(scene, anyone, narrow=False).figures(self.target)
        held = {fold(effect.name): effect.name for target in targets for effect in target.effects}
        if not (name := held.get(fold(self.name))):
            others = (
                f"There is only {listed(held.values(), most=10)}."
                if held
                else "There are no effects to remove."
            )
            raise Refusal(f"{quoted(self.name)} is not on {names(targets)}. {others}")
        freed = [scene.update(t, effects=rest) for t in targets if (rest := _without(t, name)) != t.effects]
        return EffectChanged(freed, Effect(name), added=False)
