"""Looking at the table."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import AfterValidator

from rules.books.terms import Hide, MagicArrows, ManyAttacks
from rules.combat.into_melee import INTO_MELEE
from rules.errors import Refusal
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.lookup import FigureLookup, anyone
from rules.state.figure import Figure
from rules.state.table import HouseRules, Table
from rules.text import bare, keyword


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

    def resolve(self, scene: OrderContext) -> Overview:
        sees_all = self.secret and scene.viewer.behind_the_screen
        return Overview(scene.table() if sees_all else in_the_open(scene.table()), self.picture, sees_all)


class ShowFigure(Order):
    nature = "look"

    name: str

    @property
    def private(self) -> bool:
        return True

    def resolve(self, scene: OrderContext) -> Portrait:
        figure = FigureLookup(scene, anyone, narrow=False).figure(self.name)
        return Portrait(figure, scene.opponents(figure))


_RULE_NAMES = {bare(name): name for name in INTO_MELEE}
IntoMeleeRule = Annotated[str, AfterValidator(lambda name: keyword(name, _RULE_NAMES, "a rule"))]


@dataclass(frozen=True, slots=True)
class RulesInForce:
    house_rules: HouseRules
    just_set: tuple[str, ...] = ()


class ShowRules(Order):
    nature = "look"

    def resolve(self, scene: OrderContext) -> RulesInForce:
        return RulesInForce(scene.house_rules)


class SetRules(Order):
    into_melee: IntoMeleeRule | None = None
    many_attacks: ManyAttacks | None = None
    magic_arrows: MagicArrows | None = None
    hide: Hide | None = None

    def resolve(self, scene: OrderContext) -> RulesInForce:
        scene.may.to_run("set the house rules")
        if not (settings := self.model_dump(exclude={"picks"}, exclude_none=True)):
            raise Refusal("Say which rule to set, such as into-melee:. /rules show lists them.")
        scene.house_rules = replace(scene.house_rules, **settings)
        return RulesInForce(scene.house_rules, tuple(settings))
