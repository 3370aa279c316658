from dataclasses import dataclass
from typing import Annotated

from rules import limits
from rules.expression import Roll
from rules.notation import parse
from rules.orders.fields import within
from rules.orders.order import Order
from rules.scene import Scene


@dataclass(frozen=True, slots=True)
class Rolled:
    roller: str
    rolls: list[Roll]


class RollDice(Order):
    nature = "record"

    dice: str
    times: Annotated[int, within(1, limits.TIMES, "times:")] = 1
    secret: bool = False

    @property
    def private(self) -> bool:
        return self.secret

    @property
    def slow(self) -> bool:
        return parse(self.dice).dice * self.times > limits.DICE

    def resolve(self, scene: Scene) -> Rolled:
        expression = parse(self.dice)
        return Rolled(scene.user.name, [expression.roll(scene.dice) for _ in range(self.times)])
