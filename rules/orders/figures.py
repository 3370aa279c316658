"""Changing, removing and choosing figures that are on the table."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.orders.arrivals import holder_of
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import FigureName, Sheet
from rules.orders.lookup import FigureLookup, anyone
from rules.state.figure import Figure


@dataclass(frozen=True, slots=True)
class Edited:
    pairs: list[tuple[Figure, Figure]]
    fields: list[str]


@dataclass(frozen=True, slots=True)
class Removed:
    figures: list[Figure]


@dataclass(frozen=True, slots=True)
class Chosen:
    figure: Figure


class EditFigure(Order):
    name: str
    rename: FigureName | None = None
    sheet: Sheet = Sheet()
    secret: bool | None = None

    def resolve(self, scene: OrderContext) -> Edited:
        given = [field for field, value in self.sheet if value is not None]
        fields = ["name"] * bool(self.rename) + given + ["secret"] * (self.secret is not None)
        if not fields:
            raise Refusal("Say what to change, such as ac: or hp:. /figure show lists the sheet.")
        naming = FigureLookup(scene, anyone, narrow=False)
        figures = [naming.figure(self.name)] if self.rename else naming.figures(self.name)
        return Edited([(figure, self._edit(scene, figure)) for figure in figures], fields)

    def _edit(self, scene: OrderContext, figure: Figure) -> Figure:
        scene.may.to_change(figure)
        changes = self.sheet.changes_to(figure)
        if self.secret is not None:
            scene.may.to_run("hide or reveal a figure")
            if self.secret and scene.now(figure).engaged:
                raise Refusal(f"{figure.name} is in melee, and cannot be unseen. Use /disengage first.")
            changes["secret"] = self.secret
        if self.rename:
            if (holder := holder_of(scene, self.rename)) and holder.id != figure.id:
                raise Refusal(f"There is already a {holder.name} here. Choose another name.")
            changes["name"] = self.rename
        if self.sheet.side == "foes":
            scene.open_encounter()
        return scene.update(figure, **changes)


class RemoveFigure(Order):
    name: str

    def resolve(self, scene: OrderContext) -> Removed:
        figures = FigureLookup(scene, anyone, narrow=False).figures(self.name)
        for figure in figures:
            scene.may.to_remove(figure)
            scene.remove(figure)
        return Removed(figures)


class UseCharacter(Order):
    name: str

    def resolve(self, scene: OrderContext) -> Chosen:
        chosen = FigureLookup(scene, anyone, narrow=False).figure(self.name)
        if not chosen.belongs_to(scene.user.id):
            raise Refusal(f"{chosen.name} is not yours. /figure edit with player: hands a figure over.")
        for figure in scene.known():
            if figure.belongs_to(scene.user.id):
                scene.update(figure, active=figure.id == chosen.id)
        return Chosen(scene.now(chosen))
