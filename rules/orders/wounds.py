"""Damage, healing and effects that no attack roll decides."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from rules import limits
from rules.books.editions import ruleset
from rules.combat.combatant import Combatant, Someone
from rules.dice.expression import Roll
from rules.dice.parser import parse
from rules.errors import Refusal
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Rounds, Who
from rules.orders.lookup import FigureLookup, anyone, names
from rules.orders.sketches import sketch_in
from rules.state.figure import Effect
from rules.text import fold, listed, quoted

EffectName = Annotated[str, AfterValidator(lambda typed: ruleset().effect_name(typed))]


@dataclass(frozen=True, slots=True)
class HpChanged:
    figures: list[Combatant]
    roll: Roll
    amount: int
    healed: bool


@dataclass(frozen=True, slots=True)
class WoundsCarried:
    figures: list[Combatant]


@dataclass(frozen=True, slots=True)
class EffectChanged:
    figures: list[Combatant]
    effect: Effect
    added: bool


def _amount(ctx: OrderContext, typed: str) -> tuple[Roll, int]:
    roll = parse(typed).roll(ctx.fight.dice)
    if not roll.throws and roll.total < 1:
        raise Refusal("The amount has to be 1 or more. /damage takes hp away and /heal gives it back.")
    if not roll.throws:
        limits.at_most(roll.total, limits.HP, "hp")
    return roll, min(max(1, roll.total), limits.HP)


class Damage(Order):
    target: Who
    amount: str

    def resolve(self, ctx: OrderContext) -> HpChanged:
        targets = sketch_in(ctx, FigureLookup(ctx).figures_or_strangers(self.target))
        roll, amount = _amount(ctx, self.amount)
        for target in targets:
            ctx.fight.hurt(target, amount)
        return HpChanged(targets, roll, amount, healed=False)


class Heal(Order):
    target: Who
    amount: str

    def resolve(self, ctx: OrderContext) -> HpChanged:
        targets = FigureLookup(ctx, lambda figure: not figure.out, narrow=False).figures(self.target)
        roll, amount = _amount(ctx, self.amount)
        for target in targets:
            ctx.fight.heal(target, amount)
        return HpChanged(targets, roll, amount, healed=True)


class CarryWounds(Order):
    """Gives a channel's party the hp that its copy gained or lost in a thread."""

    changes: tuple[tuple[int, int], ...]

    def resolve(self, ctx: OrderContext) -> WoundsCarried:
        fight = ctx.fight
        changes = {fight[id]: hp for id, hp in self.changes if id in fight.figures and not fight[id].secret}
        if not changes:
            raise Refusal("Those figures have left the channel's table, so there is nothing to carry back.")
        for figure, hp in changes.items():
            (fight.heal if hp > 0 else fight.hurt)(figure, abs(hp))
        return WoundsCarried(list(changes))


def _may_yet_fight(figure: Someone) -> bool:
    """A fallen troll is still worth burning."""
    return figure.fighting or bool(figure.down and figure.sheet.traits.regeneration)


class AddEffect(Order):
    target: Who
    name: EffectName
    rounds: Rounds | None = None

    def resolve(self, ctx: OrderContext) -> EffectChanged:
        # The fallen are burned as often as the standing, so `troll` must not mean the one on its feet.
        lookup = FigureLookup(ctx, _may_yet_fight, narrow=self.name != "burned")
        targets, effect = (
            sketch_in(ctx, lookup.figures_or_strangers(self.target)),
            Effect(self.name, self.rounds),
        )
        for target in targets:
            ctx.fight.afflict(target, effect)
            if len(target.effects) > limits.EFFECTS:
                raise Refusal(
                    f"The limit is {limits.EFFECTS} effects a figure. Take one off {target.name} first."
                )
        return EffectChanged(targets, effect, added=True)


class RemoveEffect(Order):
    target: Who
    name: EffectName

    def resolve(self, ctx: OrderContext) -> EffectChanged:
        targets = FigureLookup(ctx, anyone, narrow=False).figures(self.target)
        held = {fold(effect.name): effect.name for target in targets for effect in target.effects}
        if not (name := held.get(fold(self.name))):
            others = (
                f"There is only {listed(held.values(), most=10)}."
                if held
                else "There are no effects to remove."
            )
            raise Refusal(f"{quoted(self.name)} is not on {names(targets)}. {others}")
        return EffectChanged([t for t in targets if ctx.fight.cure(t, name)], Effect(name), added=False)
