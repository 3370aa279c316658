"""Damage and healing that no attack roll decides."""

from dataclasses import dataclass

from rules import limits
from rules.expression import Roll
from rules.figure import Figure
from rules.naming import Naming
from rules.notation import parse
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in


@dataclass(frozen=True, slots=True)
class HpChanged:
    figures: list[Figure]
    roll: Roll
    amount: int
    healed: bool


@dataclass(frozen=True, slots=True)
class WoundsCarried:
    figures: list[Figure]


def _amount(scene: Scene, typed: str) -> tuple[Roll, int]:
    roll = parse(typed).roll(scene.dice)
    if not roll.throws and roll.total < 1:
        raise Refusal("The amount has to be 1 or more. /damage takes hp away and /heal gives it back.")
    if not roll.throws:
        limits.at_most(roll.total, limits.HP, "hp")
    return roll, min(max(1, roll.total), limits.HP)


class Damage(Order):
    target: str
    amount: str

    def resolve(self, scene: Scene) -> HpChanged:
        targets = sketch_in(scene, Naming(scene).figures_or_strangers(self.target))
        roll, amount = _amount(scene, self.amount)
        return HpChanged([scene.hurt(target, amount) for target in targets], roll, amount, healed=False)


class Heal(Order):
    target: str
    amount: str

    def resolve(self, scene: Scene) -> HpChanged:
        targets = Naming(scene, lambda figure: not figure.out, narrow=False).figures(self.target)
        roll, amount = _amount(scene, self.amount)
        return HpChanged([scene.heal(target, amount) for target in targets], roll, amount, healed=True)


class CarryWounds(Order):
    """Gives a channel's party the hp that its copy gained or lost in a thread."""

    changes: tuple[tuple[int, int], ...]

    def resolve(self, scene: Scene) -> WoundsCarried:
        here = {figure.id: figure for figure in scene.known() if not figure.secret}
        changes = [(here[id], change) for id, change in self.changes if id in here]
        if not changes:
            raise Refusal("Those figures have left the channel's table, so there is nothing to carry back.")
        return WoundsCarried([scene.heal(f, hp) if hp > 0 else scene.hurt(f, -hp) for f, hp in changes])
