"""A cleric against the undead."""

from dataclasses import dataclass

from rules import books
from rules.effects import Effect
from rules.figure import Figure
from rules.naming import Naming
from rules.orders import combatants
from rules.orders.effects import lay_effect
from rules.orders.fields import Level
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.terms import opposite

_TURNING = {row["undead"]: row for row in books.rows("turn_undead")}
_HIGHEST_COLUMN = 8


@dataclass(frozen=True, slots=True)
class Turning:
    cleric: Figure
    cells: dict[str, str]  # by kind of undead: a number, T, D or N
    faces: tuple[int, int] | None
    how_many: tuple[int, int] | None
    turned: list[Figure]
    destroyed: list[Figure]


class TurnUndead(Order):
    target: str
    cleric: str | None = None
    level: Level | None = None

    def resolve(self, scene: Scene) -> Turning:
        cleric, undead = self._cast(scene)
        combatants.ready(scene, [cleric])
        column, dice = str(min(cleric.level, _HIGHEST_COLUMN)), scene.dice
        cells = {figure.kind: _TURNING[figure.kind][column] for figure in undead if figure.kind}
        faces = (dice.roll(6), dice.roll(6)) if any(cell.isdigit() for cell in cells.values()) else None
        beaten = {
            k
            for k, cell in cells.items()
            if cell in "TD" or (faces and cell != "N" and sum(faces) >= int(cell))
        }
        how_many = (dice.roll(6), dice.roll(6)) if beaten else None
        turning = Turning(cleric, cells, faces, how_many, [], [])
        for figure in [figure for figure in undead if figure.kind in beaten][: sum(how_many or ())]:
            if cells[figure.kind or ""] == "D":
                turning.destroyed.append(scene.slay(figure))
            else:
                turning.turned.append(lay_effect(scene, figure, Effect("fled")))
        return turning

    def _cast(self, scene: Scene) -> tuple[Figure, list[Figure]]:
        actor = Naming(scene).figure_or_stranger(self.cleric) if self.cleric else scene.own_character()
        actors = [actor] if actor else []
        foes = Naming(scene).figures_or_strangers(self.target)
        side = combatants.acting_side(actors, foes)
        targets = sketch_in(scene, foes, opposite(side))
        cleric = sketch_in(scene, actors, side)[0] if actor else combatants.unnamed_actor(scene, side)
        cleric = combatants.at_level(scene, cleric, self.level, "cleric")
        if cleric.character_class != "cleric" or not cleric.level:
            raise Refusal(
                f"{cleric.name} is not a cleric. Name one with cleric:, or with no sheet give level:."
            )
        standing = combatants.opposed([cleric], targets)
        if not (undead := [target for target in standing if target.kind in _TURNING]):
            raise Refusal(f"{combatants.names(standing)}: not undead. A cleric turns skeletons to vampires.")
        return cleric, undead
