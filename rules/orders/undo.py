"""Taking a change back."""

from dataclasses import dataclass, replace

from rules import limits
from rules.errors import Refusal
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Sheet
from rules.state.access import User
from rules.state.change import Change, UndoRecord
from rules.state.figure import Figure
from rules.text import fold

_OWNERS_FIELDS = (
    "name",
    "active",
    *(set(Sheet.model_fields) - {"hp", "arrows", "silver_arrows", "magic_arrows"}),
)
_BY_HAND = "Put it right by hand with /heal, /damage or /figure edit."


@dataclass(frozen=True, slots=True)
class Undone:
    undoer: str
    author: str


class TakeBack(Order):
    nature = "record"

    deed: UndoRecord

    def resolve(self, scene: OrderContext) -> Undone:
        change = self.deed.change
        self._check_right(scene)
        _check_it_still_stands(scene, change)
        _restore_figures(scene, change)
        if change.house_rules:
            scene.house_rules = change.house_rules[0]
        if change.encounter:
            scene.encounter = change.encounter[0]
        seated_by_it = change.referee == (None, scene.referee)
        if seated_by_it and not any(map(_is_the_referees, scene.figures.values())):
            scene.referee = None
        return Undone(scene.user.name, self.deed.author.name)

    def _check_right(self, scene: OrderContext) -> None:
        change, is_author = self.deed.change, self.deed.author.id == scene.user.id
        if not is_author:
            scene.may.to_run(f"undo what {self.deed.author.name} did")
        if not all(map(scene.may.holds, self.deed.powers)):
            raise Refusal("You could not do that now, so you cannot undo it. Ask the referee.")
        if change.referee and change.referee[0] and not (is_author and scene.may.holds("seat")):
            raise Refusal(
                f"Undo never gives back the referee's seat. {self.deed.author.name} can take it with "
                "/encounter referee, and then undo this."
            )
        for before, after in change.figures:
            if before and after and not (before.is_sketch and is_author):
                edited = any(getattr(before, field) != getattr(after, field) for field in _OWNERS_FIELDS)
                if edited and not before.secret:
                    scene.may.to_change(after)
            elif after and not is_author:
                scene.may.to_remove(after)
            elif before and not is_author and before.is_character:
                scene.may.to_change(before)


def _is_the_referees(figure: Figure) -> bool:
    return figure.secret or (figure.side == "foes" and not figure.is_sketch)


def _check_it_still_stands(scene: OrderContext, change: Change) -> None:
    for before, after in change.figures:
        figure = after or before
        assert figure
        now = scene.figures.get(figure.id)
        if (now and replace(now, secret=False)) != (after and replace(after, secret=False)):
            who = "a figure" if figure.secret else figure.name
            raise Refusal(f"Something has happened to {who} since, so that cannot be undone. {_BY_HAND}")
    if change.house_rules and change.house_rules[1] != scene.house_rules:
        raise Refusal("The house rules have changed again since. Set them with /rules set.")
    if change.encounter:
        earlier, later = change.encounter
        acted = earlier.round < later.round and any(
            f.acted_in > earlier.round for f in scene.figures.values()
        )
        if later != scene.encounter or acted:
            raise Refusal("The fight has moved on since. Undo what came after it first.")


def _restore_figures(scene: OrderContext, change: Change) -> None:
    for before, after in change.figures:
        if before:
            # What the players have seen stays seen.
            scene.figures[before.id] = replace(before, secret=before.secret and scene.now(before).secret)
        elif after:
            del scene.figures[after.id]
    scene.figures = dict(sorted(scene.figures.items()))
    limits.at_most(len(scene.figures), limits.FIGURES, "figures a table")
    if len({fold(figure.name) for figure in scene.figures.values()}) < len(scene.figures):
        raise Refusal("Another figure has taken that name since. Rename it with /figure edit, then undo.")


class Replay(Order):
    """Takes a change back and gives its order again, amended, as its author. The caller has the old dice."""

    deed: UndoRecord
    amended: Order

    def resolve(self, scene: OrderContext) -> object:
        scene.may.to_run("say who was nearest")
        TakeBack(deed=self.deed).resolve(scene)
        scene.user, scene.picks = User(self.deed.author.id, self.deed.author.name), self.amended.picks
        scene.note("Same dice, with another friend nearest. This replaces the earlier result.")
        return self.amended.resolve(scene)
