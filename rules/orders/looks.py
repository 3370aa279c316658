"""Looking at the table."""

from dataclasses import dataclass, replace

from rules.figure import Figure
from rules.naming import Naming, anyone
from rules.orders.order import Order
from rules.scene import Scene
from rules.table import Table


@dataclass(frozen=True, slots=True)
class Overview:
    table: Table  # without the figures that its readers have not heard of
    picture: bool = False
    every_number: bool = False


@dataclass(frozen=True, slots=True)
class Portrait:
    figure: Figure
    opponents: list[Figure]


def in_the_open(table: Table) -> Table:
    return replace(table, figures={id: figure for id, figure in table.figures.items() if not figure.secret})


class ShowStatus(Order):
    nature = "look"

    picture: bool = False
    secret: bool = False

    @property
    def private(self) -> bool:
        return self.secret

    @property
    def slow(self) -> bool:
        return self.picture

    def resolve(self, scene: Scene) -> Overview:
        sees_all = self.secret and scene.viewer.behind_the_screen
        return Overview(scene.table() if sees_all else in_the_open(scene.table()), self.picture, sees_all)


class ShowFigure(Order):
    nature = "look"

    name: str

    @property
    def private(self) -> bool:
        return True

    def resolve(self, scene: Scene) -> Portrait:
        figure = Naming(scene, anyone, narrow=False).figure(self.name)
        return Portrait(figure, scene.opponents(figure))
