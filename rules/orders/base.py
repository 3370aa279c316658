"""An order and dice go in; a new table and what happened come out."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from rules.dice.sources import Dice
from rules.orders.context import OrderContext
from rules.state.access import User, Viewer
from rules.state.change import Change, UndoRecord, change_between
from rules.state.figure import Figure
from rules.state.table import Table

_KINDS: dict[str, type["Order"]] = {}


class Order(BaseModel):
    """Buttons store orders, so class and field names are part of the stored format."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    nature: ClassVar[Literal["action", "record", "look"]] = "action"
    """An action is logged and can be undone; a record is only logged; a look is neither."""

    picks: dict[str, str] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        _KINDS[cls.__name__] = cls

    @property
    def private(self) -> bool:
        return False

    @property
    def slow(self) -> bool:
        return False

    def resolve(self, scene: OrderContext) -> object:
        """Changes the scene, and returns the facts."""
        raise NotImplementedError

    def written(self) -> dict[str, Any]:
        return {"kind": type(self).__name__, **self.model_dump(mode="json", exclude_defaults=True)}


def read_order(written: dict[str, Any]) -> Order:
    fields = dict(written)
    return _KINDS[fields.pop("kind")].model_validate(fields)


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table
    change: Change
    facts: object
    notes: list[str]
    deed: UndoRecord | None
    private: bool
    viewer: Viewer
    named: tuple[int, ...]
    meant: dict[str, Figure]
    sketched: list[Figure]


def carry_out(order: Order, table: Table, user: User, dice: Dice) -> Outcome:
    scene = OrderContext(table, user, dice, order.picks)
    facts = order.resolve(scene)
    after = table if order.nature == "look" else scene.table()
    change = Change() if after is table else change_between(table, after)
    private = order.private or any(scene.now(figure).secret for figure in scene.named.values())
    return Outcome(
        after,
        change,
        facts,
        scene.notes,
        UndoRecord(change, user.player, frozenset(scene.may.used)) if order.nature == "action" else None,
        private,
        scene.viewer if private else Viewer(after.house_rules.hide),
        tuple(scene.named),
        {word: scene.now(figure) for word, figure in scene.meant.items()},
        scene.sketched,
    )
