"""An order and dice go in; a new table and what happened come out."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from rules.combat.combatant import Combatant
from rules.dice.sources import Dice
from rules.orders.context import OrderContext
from rules.orders.fields import STORED
from rules.state.access import User, Viewer
from rules.state.change import Change, UndoRecord, change_between, undo_record
from rules.state.table import Table

Nature = Literal["action", "record", "look", "private look"]
_KINDS: dict[str, type["Order"]] = {}


class Order(BaseModel):
    """Buttons store orders, so class and field names are part of the stored format."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    nature: ClassVar[Nature] = "action"
    """An action is logged and can be undone; a record is only logged; a look is neither."""

    picks: dict[str, str | int] = {}
    """Whom a typed word means: an id, or in older buttons a name."""

    again: bool = False
    """Set as an Again button is pressed."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        _KINDS[cls.__name__] = cls

    @property
    def only_looks(self) -> bool:
        return self.nature in ("look", "private look")

    @property
    def private(self) -> bool:
        return self.nature == "private look" or bool(vars(self).get("secret"))

    @property
    def slow(self) -> bool:
        return False

    def resolve(self, ctx: OrderContext) -> object:
        """Changes the fight, and returns the facts."""
        raise NotImplementedError

    def written(self) -> dict[str, Any]:
        return {"kind": type(self).__name__, **self.model_dump(mode="json", exclude_defaults=True)}


def read_order(written: dict[str, Any]) -> Order:
    fields = dict(written)
    return _KINDS[fields.pop("kind")].model_validate(fields, context=STORED)


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table
    change: Change
    facts: object
    notes: list[str]
    deed: UndoRecord | None
    private: bool
    options_are_secret: bool  # so the user is answered privately, and the table is told apart
    viewer: Viewer  # the user, in a private reply
    named: tuple[int, ...]
    meant: dict[str, Combatant]
    sketched: list[Combatant]
    renamed: list[Combatant]


def carry_out(order: Order, table: Table, user: User, dice: Dice) -> Outcome:
    ctx = OrderContext(table, user, dice, order.picks)
    ctx.repeating = order.again
    facts = order.resolve(ctx)
    after = table if order.only_looks else ctx.table()
    change = Change() if after is table else change_between(table, after)
    private = order.private or any(figure.secret for figure in ctx.named.values())
    # A miss can be taken back like any other shot, even where it changed nothing.
    undoable = order.nature == "action" and bool(change or ctx.fight.events)
    return Outcome(
        after,
        change,
        facts,
        notes=ctx.notes,
        deed=undo_record(change, user.player, frozenset(ctx.may.used)) if undoable else None,
        private=private,
        options_are_secret=ctx.options_are_secret,
        viewer=ctx.viewer,
        renamed=ctx.renamed,
        named=tuple(ctx.named),
        meant=ctx.meant,
        sketched=ctx.sketched,
    )
