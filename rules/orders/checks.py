"""Saves, morale, reaction and surprise."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from rules.dice import D20s, entered_d20s
from rules.figure import Figure
from rules.matrices import save_needed
from rules.naming import Naming
from rules.orders import combatants
from rules.orders.fields import Bonus
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.terms import SIDES, Peril, Side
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

    def resolve(self, scene: Scene) -> Saves:
        if self.who:
            figures = sketch_in(scene, Naming(scene).figures_or_strangers(self.who))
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

    def resolve(self, scene: Scene) -> Checked:
        who = self.concerns(scene)
        faces = scene.dice.roll(6), scene.dice.roll(6)
        total = sum(faces) + self.modifier
        return Checked(self.title, faces, self.modifier, self.results[(total > 5) + (total > 8)], who)

    def concerns(self, scene: Scene) -> list[Figure]:
        return []


class Reaction(TwoDiceCheck):
    title = "Reaction"
    results = ("hostile", "uncertain", "friendly")


class Morale(TwoDiceCheck):
    """Ruling: OD&D has no morale scores, so this borrows the reaction table's bands."""

    title = "Morale"
    results = ("breaks", "wavers", "fights on")

    who: str | None = None

    def concerns(self, scene: Scene) -> list[Figure]:
        if self.who:
            return Naming(scene).figures(self.who)
        return [f for f in scene.figures.values() if f.side == "foes" and f.fighting and not f.secret]


class Surprise(Check):
    side: Side | None = None

    def resolve(self, scene: Scene) -> Surprised:
        scene.may.to_run("check for surprise")
        scene.open_encounter()
        faces = {side: scene.dice.roll(6) for side in SIDES if self.side in (None, side)}
        earlier = scene.encounter.surprised
        sides = tuple(s for s in SIDES if (faces[s] + self.modifier <= 2 if s in faces else s in earlier))
        scene.encounter = replace(scene.encounter, surprised=sides)
        return Surprised(faces, self.modifier, sides)
