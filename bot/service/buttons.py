"""Which buttons a reply carries."""

from collections.abc import Iterator

from bot.render.phrases import MOST_CANDIDATES
from bot.storage.records import Button
from rules.combat.events import Exchange
from rules.orders.base import Order, Outcome
from rules.orders.checks import Checked, Morale, RollDice, Save, Saves, Surprised
from rules.orders.encounter import Ended, NewFight, NewRound, NextRound
from rules.orders.lookup import NEW_FIGURE, Question
from rules.orders.melee import Attack
from rules.orders.missiles import Fire, Volley
from rules.orders.wounds import AddEffect, CarryWounds
from rules.state.figure import NOBODY, Figure
from rules.text import fold

_UNDO = Button("Undo", "undo", lasts="always")
_NEXT_ROUND = Button("Next round", order=NextRound().written(), lasts="round")
_FOES_ATTACK = Button(
    "Foes attack", order=Attack(attacker="foes", only_waiting=True).written(), lasts="round"
)
_NEW_FIGHT = Button("New fight", order=NewFight().written())
_MOST_OTHER_FRIENDS = 5


def offers_after(order: Order, outcome: Outcome) -> tuple[Button, ...]:
    return (
        *_again(order, outcome),
        *_next_steps(order, outcome),
        *[_UNDO] * bool(outcome.deed),
        *_nearer(order, outcome),
    )


def answers_to(question: Question, order: Order) -> tuple[Button, ...]:
    def answer(text: str, pick: str, figures: tuple[int, ...]) -> Button:
        settled = order.written() | {"picks": order.picks | {question.key: pick}}
        return Button(text, "answer", settled, figures=figures)

    known = [
        answer(figure.name, figure.name, (figure.id,)) for figure in question.candidates[:MOST_CANDIDATES]
    ]
    return (*known, *[answer(f"New figure: {question.new}", NEW_FIGURE, ())] * bool(question.new))


def _pinned(order: Order, outcome: Outcome, meant: dict[str, Figure]) -> dict[str, object]:
    """The order, with whom its words and its silences meant written in."""
    written = order.written()
    picks = order.picks | {word: figure.name for word, figure in meant.items()}
    actor = _first_actor(outcome.facts)
    role = {Fire: "shooter", Attack: "attacker", Save: "who"}.get(type(order))
    if actor and role and role not in written and actor.id != NOBODY:
        written[role] = picks[fold(actor.name)] = actor.name
    return written | ({"picks": picks} if picks else {})


def _first_actor(facts: object) -> Figure | None:
    if isinstance(facts, Exchange):
        return facts.strikes[0].attacker
    return facts.throws[0].figure if isinstance(facts, Saves) else None


def _again(order: Order, outcome: Outcome) -> Iterator[Button]:
    if isinstance(order, RollDice):
        yield Button("Again", "again", order.written(), "always")
    elif isinstance(order, Fire | Volley | Attack | Save) and not getattr(order, "only_waiting", False):
        # Once `orc` has fallen, Again should ask which orc is next.
        fallen = {
            figure.name for figure in map(outcome.table.figures.get, outcome.named) if figure and figure.down
        }
        order = order.model_copy(
            update={"picks": {w: name for w, name in order.picks.items() if name not in fallen}}
        )
        written = _pinned(order, outcome, {word: f for word, f in outcome.meant.items() if not f.down})
        written.pop("rolls", None)
        if written.pop("allies", None) and isinstance(outcome.facts, Exchange):
            written["nearest"] = [friend.name for friend in outcome.facts.strikes[0].friends]
        yield Button("Again", "again", written, figures=outcome.named)


def _next_steps(order: Order, outcome: Outcome) -> Iterator[Button]:
    match outcome.facts:
        case NewRound():
            yield from (_NEXT_ROUND, _FOES_ATTACK)
        case Surprised():
            yield _NEXT_ROUND
        case Exchange(recalled=(_, *_)):
            yield _NEW_FIGHT
        case Exchange(strikes=[first, *_]) if first.attacker.side == "foes" and outcome.table.encounter.round:
            yield _NEXT_ROUND
        case Checked(result="breaks", who=[_, *_]) if isinstance(order, Morale):
            flight = AddEffect(target=order.who or "foes", name="fled", picks=order.picks)
            written = _pinned(flight, outcome, outcome.meant)
            yield Button("They flee", order=written, lasts="round", referee_only=True)
        case Ended(wounds_to_carry=(_, *_) as wounds):
            written = CarryWounds(changes=wounds).written()
            yield Button("Carry wounds back", "in the channel", written, "always", referee_only=True)


def _nearer(order: Order, outcome: Outcome) -> Iterator[Button]:
    """After a stray hit: each other friend in the way, as the nearest instead."""
    if not isinstance(order, Fire | Volley) or not isinstance(outcome.facts, Exchange):
        return
    strays = (s for s in outcome.facts.strikes if s.friends and s.struck and s.struck.id == s.friends[0].id)
    if (stray := next(strays, None)) and stray.rule.has_a_nearest:
        for friend in stray.friends[1 : 1 + _MOST_OTHER_FRIENDS]:
            written = _pinned(order, outcome, outcome.meant) | {"nearest": [friend.name]}
            yield Button(f"{friend.name} was nearest", "instead", written, "round", referee_only=True)
