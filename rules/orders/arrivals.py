"""Bringing characters and monsters to the table."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import count
from typing import Annotated

from rules import limits
from rules.books.monsters import BESTIARY, Monster, monster_called
from rules.errors import Refusal
from rules.names import figure_name, numbered, stem
from rules.orders.actors import monster_fields
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import FigureName, Sheet, within
from rules.state.figure import NOBODY, Figure
from rules.state.table import active_character
from rules.text import fold, listed, quoted


@dataclass(frozen=True, slots=True)
class Arrived:
    figures: list[Figure]


def holder_of(scene: OrderContext, name: str) -> Figure | None:
    """Who has this name. A secret figure gives it up, since a refusal would give the figure away."""
    holder = next((figure for figure in scene.figures.values() if fold(figure.name) == fold(name)), None)
    if holder and holder.secret and holder not in scene.known():
        taken = {fold(figure.name) for figure in scene.figures.values()}
        others = (f"{numbered(holder.name)[0][: limits.NAME - 4].rstrip()} {number}" for number in count(2))
        scene.update(holder, name=next(other for other in others if fold(other) not in taken))
        return None
    return holder


def written_up(scene: OrderContext, blank: Figure, sheet: Sheet) -> Figure:
    """The blank with the sheet filled in, and hp rolled if the sheet has none."""
    figure = replace(blank, **sheet.changes_to(blank))
    if figure.hp is None and figure.hit_dice:
        hp = figure.hit_dice.roll(scene.dice)
        return replace(figure, hp=hp, max_hp=hp)
    return figure


def seat_figure(scene: OrderContext, figure: Figure, sketch: Figure | None) -> Figure:
    """Adds the figure, in the place of the sketch if there is one."""
    if not sketch:
        figure = scene.add(figure)
    else:
        if sketch.tally:
            scene.note(
                f"The {sketch.tally} damage tallied for {sketch.name} is dropped; /damage puts it back."
            )
        if figure.side != sketch.side or not figure.fighting:
            scene.withdraw(sketch)
        kept = {
            field: getattr(scene.now(sketch), field) for field in ("id", "engaged", "mishaps", "acted_in")
        }
        figure = replace(figure, **kept, effects=figure.effects or sketch.effects, secret=False)
        scene.figures[figure.id] = figure
    scene.named[figure.id] = figure
    return figure


def vacancy(scene: OrderContext, name: str) -> Figure | None:
    """The sketch that this name would fill in."""
    holder = holder_of(scene, name)
    if holder and not holder.is_sketch:
        raise Refusal(f"There is already a {holder.name} here. Choose another name, or use /figure edit.")
    return holder


def new_character(name: str) -> Figure:
    return Figure(NOBODY, name, "party", character_class="fighter", level=1, race="human", ac=9)


class AddCharacter(Order):
    name: FigureName
    sheet: Sheet = Sheet()

    def resolve(self, scene: OrderContext) -> Arrived:
        sketch = vacancy(scene, self.name)
        if sketch and sketch.side == "foes":
            scene.may.to_run(f"bring {sketch.name} over to the party")
        blank = replace(new_character(self.name), player=scene.user.player)
        if sketch and sketch.ac is not None:
            blank = replace(blank, ac=sketch.ac)
        figure = seat_figure(scene, written_up(scene, blank, self.sheet), sketch)
        if figure.player and (active := active_character(scene.figures.values(), figure.player.id)):
            switch = "" if active.id == figure.id else " /character use switches."
            scene.note(f"{figure.player.name}'s commands use {active.name}.{switch}")
        return Arrived([figure])


class Spawn(Order):
    monster: FigureName
    count: Annotated[int, within(1, limits.SPAWN, "The count for one spawn")] = 1
    name: FigureName | None = None
    sheet: Sheet = Sheet()
    secret: bool = False

    @property
    def private(self) -> bool:
        return self.secret

    def resolve(self, scene: OrderContext) -> Arrived:
        scene.may.to_run("spawn figures")
        monster, base = self._kind()
        names = self._names(scene, base)
        sketches = [vacancy(scene, name) for name in names]
        if not sketches[0] and (unnumbered := holder_of(scene, base)) and unnumbered.is_sketch:
            sketches[0] = unnumbered
        side = self.sheet.side or next((sketch.side for sketch in sketches if sketch), "foes")
        if side == "foes" or self.secret:
            scene.take_the_seat()
        owner = None if scene.referee else scene.user.player
        fields = monster_fields(monster) if monster else {}
        blank = Figure(NOBODY, base, side, player=owner, secret=self.secret, **fields)
        figures = (written_up(scene, replace(blank, name=name), self.sheet) for name in names)
        return Arrived([seat_figure(scene, *arrival) for arrival in zip(figures, sketches, strict=True)])

    def _kind(self) -> tuple[Monster | None, str]:
        kind, number = numbered(self.monster)
        if monster := monster_called(kind):
            return monster, self.name or (monster.name if number is None else f"{monster.name} {number}")
        if self.sheet.ac is None or self.sheet.hd is None:
            containing = [name for name in BESTIARY if fold(kind) in fold(name)]
            close = containing or get_close_matches(kind.title(), BESTIARY)
            guess = f"Did you mean {listed(close, 'or', most=6)}? " if close else ""
            raise Refusal(
                f"{quoted(self.monster)} is not in the bestiary. {guess}"
                "For a monster of your own, add ac: and hd:."
            )
        return None, self.name or self.monster

    def _names(self, scene: OrderContext, base: str) -> list[str]:
        family, first = numbered(base)
        kin = [f for f in scene.figures.values() if stem(f.name) == fold(family) and not f.is_sketch]
        if self.count == 1 and (first is not None or not kin):
            return [base]
        if first is None:
            first = 1 + max((numbered(figure.name)[1] or 1 for figure in kin), default=0)
        return [figure_name(f"{family} {number}") for number in range(first, first + self.count)]
