"""Making and breaking melee links."""

from dataclasses import dataclass

from rules.figure import Figure
from rules.naming import Naming, anyone
from rules.orders import combatants
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.terms import opposite

Pair = tuple[Figure, Figure]


@dataclass(frozen=True, slots=True)
class Links:
    pairs: list[Pair]
    made: bool


def _check_say(scene: Scene, pairs: list[Pair]) -> None:
    for one, other in pairs:
        if not other.belongs_to(scene.user.id):
            scene.may.to_act_for(one)


class Engage(Order):
    who: str
    opponents: str

    def resolve(self, scene: Scene) -> Links:
        ones = Naming(scene).figures_or_strangers(self.who)
        others = Naming(scene).figures_or_strangers(self.opponents)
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

    def resolve(self, scene: Scene) -> Links:
        leaving = Naming(scene, anyone).figures(self.who)
        left = Naming(scene, anyone, near=leaving).figures(self.opponents) if self.opponents else None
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
