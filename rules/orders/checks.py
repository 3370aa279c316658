"""Saves, morale, reaction and surprise."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, NamedTuple

from rules import limits
from rules.books import ruleset as books
from rules.books.conditions import Effect
from rules.books.terms import SIDES, Peril, Side, opposite
from rules.combat.to_hit import save_needed
from rules.dice.expression import Roll
from rules.dice.parser import parse
from rules.dice.sources import D20s, entered_d20s
from rules.errors import Refusal
from rules.orders import actors as combatants
from rules.orders.actors import sketch_in
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Bonus, Level, within
from rules.orders.lookup import FigureLookup
from rules.orders.wounds import lay_effect
from rules.state.figure import Figure
from rules.text import counted


class SavingThrow(NamedTuple):
    figure: Figure
    natural: int
    entered: bool
    needed: int
    saved: bool


@dataclass(frozen=True, slots=True)
class Saves:
    against: Peril
    modifier: int
    throws: list[SavingThrow]


@dataclass(frozen=True, slots=True)
class Checked:
    check: str
    faces: tuple[int, int]
    modifier: int
    result: str
    who: list[Figure]


@dataclass(frozen=True, slots=True)
class Surprised:
    faces: dict[Side, int]
    modifier: int
    sides: tuple[Side, ...]


class Save(Order):
    nature = "record"

    against: Peril
    who: str | None = None
    modifier: Bonus = 0
    rolls: str | None = None

    def resolve(self, scene: OrderContext) -> Saves:
        if self.who:
            figures = sketch_in(scene, FigureLookup(scene).figures_or_strangers(self.who))
            for figure in figures:
                scene.may.to_act_for(figure)
        else:
            figures = [scene.own_character() or combatants.unnamed_actor(scene, "party")]
        if len(entered := entered_d20s(self.rolls)) > len(figures):
            rolls, saves = counted(len(entered), "roll"), counted(len(figures), "save")
            raise Refusal(f"That is {rolls} for {saves}. Give no more than one d20 for each.")
        combatants.note_unknown_hit_dice(scene, figures)
        d20s = D20s(scene.dice, entered)
        return Saves(self.against, self.modifier, [self._throw(figure, *d20s.next()) for figure in figures])

    def _throw(self, figure: Figure, natural: int, entered: bool) -> SavingThrow:
        needed = save_needed(figure, self.against)
        return SavingThrow(figure, natural, entered, needed, natural + self.modifier >= needed)


class Check(Order):
    modifier: Bonus = 0
    secret: bool = False

    @property
    def private(self) -> bool:
        return self.secret


class TwoDiceCheck(Check):
    """2-5, 6-8 and 9-12."""

    nature = "record"
    title: ClassVar[str]
    results: ClassVar[tuple[str, str, str]]

    def resolve(self, scene: OrderContext) -> Checked:
        who = self.concerns(scene)
        faces = scene.dice.roll(6), scene.dice.roll(6)
        total = sum(faces) + self.modifier
        return Checked(self.title, faces, self.modifier, self.results[(total > 5) + (total > 8)], who)

    def concerns(self, scene: OrderContext) -> list[Figure]:
        return []


class Reaction(TwoDiceCheck):
    title = "Reaction"
    results = ("hostile", "uncertain", "friendly")


class Morale(TwoDiceCheck):
    """Ruling: OD&D has no morale scores, so this borrows the reaction table's bands."""

    title = "Morale"
    results = ("breaks", "wavers", "fights on")

    who: str | None = None

    def concerns(self, scene: OrderContext) -> list[Figure]:
        if self.who:
            return FigureLookup(scene).figures(self.who)
        return [f for f in scene.figures.values() if f.side == "foes" and f.fighting and not f.secret]


class Surprise(Check):
    side: Side | None = None

    def resolve(self, scene: OrderContext) -> Surprised:
        scene.may.to_run("check for surprise")
        scene.open_encounter()
        faces = {side: scene.dice.roll(6) for side in SIDES if self.side in (None, side)}
        earlier = scene.encounter.surprised
        sides = tuple(s for s in SIDES if (faces[s] + self.modifier <= 2 if s in faces else s in earlier))
        scene.encounter = replace(scene.encounter, surprised=sides)
        return Surprised(faces, self.modifier, sides)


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

    def resolve(self, scene: OrderContext) -> Turning:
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

    def _cast(self, scene: OrderContext) -> tuple[Figure, list[Figure]]:
        actor = FigureLookup(scene).figure_or_stranger(self.cleric) if self.cleric else scene.own_character()
        actors = [actor] if actor else []
        foes = FigureLookup(scene).figures_or_strangers(self.target)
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

    def resolve(self, scene: OrderContext) -> Rolled:
        expression = parse(self.dice)
        return Rolled(scene.user.name, [expression.roll(scene.dice) for _ in range(self.times)])
