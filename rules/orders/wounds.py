"""Damage, healing and effects that no attack roll decides."""

from dataclasses import dataclass
from typing import Annotated

from rules import limits
from rules.books.editions import ruleset
from rules.combat.combatant import Combatant, Someone
from rules.dice.expression import Roll
from rules.dice.parser import parse_stored
from rules.errors import Refusal
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Amount, Rounds, Who, if_new
from rules.orders.lookup import GONE, FigureLookup, anyone, names, present
from rules.orders.sketches import sketch_in
from rules.state.figure import Effect
from rules.text import fold, listed, quoted

EffectName = Annotated[str, if_new(lambda typed: ruleset().effect_name(typed))]


@dataclass(frozen=True, slots=True)
class HpChanged:
    figures: list[Combatant]
    roll: Roll
    amount: int
    regained: list[int] | None = None  # by each figure, if this was healing


@dataclass(frozen=True, slots=True)
class EffectChanged:
    figures: list[Combatant]
    effect: Effect
    added: bool


def _amount(ctx: OrderContext, typed: str) -> tuple[Roll, int]:
    roll = parse_stored(typed).roll(ctx.fight.dice)
    if not roll.throws and roll.total < 1:
        raise Refusal("The amount has to be 1 or more. /damage takes hp away and /heal gives it back.")
    if not roll.throws:
        limits.at_most(roll.total, limits.HP, "hp")
    counts = any(handful.successes for handful in roll.expression.handfuls)
    return roll, min(max(0 if counts else 1, roll.total), limits.HP)


class Damage(Order):
    target: Who
    amount: Amount

    def resolve(self, ctx: OrderContext) -> HpChanged:
        targets = sketch_in(ctx, FigureLookup(ctx, present).figures_or_strangers(self.target))
        roll, amount = _amount(ctx, self.amount)
        for target in targets:
            ctx.fight.hurt(target, amount)
        return HpChanged(targets, roll, amount)


class Heal(Order):
    target: Who
    amount: Amount

    def resolve(self, ctx: OrderContext) -> HpChanged:
        targets = FigureLookup(ctx, lambda figure: figure.out not in GONE, narrow=False).figures(self.target)
        roll, amount = _amount(ctx, self.amount)
        return HpChanged(targets, roll, amount, [ctx.fight.heal(target, amount) for target in targets])


def _may_yet_fight(figure: Someone) -> bool:
    """A fallen troll is still worth burning."""
    return present(figure) or bool(figure.down and figure.sheet.traits.regeneration)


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
