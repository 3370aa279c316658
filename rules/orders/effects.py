from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from rules import limits
from rules.board import Board
from rules.effects import Effect, effect_name
from rules.figure import Figure
from rules.naming import Naming, anyone
from rules.orders.combatants import names
from rules.orders.fields import Rounds
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.text import fold, listed, quoted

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

    def resolve(self, scene: Scene) -> EffectChanged:
        # The fallen are burned as often as the standing, so `troll` must not mean the one on its feet.
        naming = Naming(scene, _may_yet_fight, narrow=self.name != "burned")
        targets = sketch_in(scene, naming.figures_or_strangers(self.target))
        effect = Effect(self.name, self.rounds)
        return EffectChanged([lay_effect(scene, target, effect) for target in targets], effect, added=True)


class RemoveEffect(Order):
    target: str
    name: EffectName

    def resolve(self, scene: Scene) -> EffectChanged:
        targets = Naming(scene, anyone, narrow=False).figures(self.target)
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
