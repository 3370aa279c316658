"""Which buttons a reply carries."""

from collections.abc import Iterator
from typing import Any

from bot.render.phrases import MOST_CANDIDATES
from bot.storage.records import Button
from rules.books.conditions import FLED
from rules.combat.checks import Checked, Surprised
from rules.combat.combatant import Combatant
from rules.combat.missiles import MassFire
from rules.orders.actors import Exchange
from rules.orders.base import Order, Outcome
from rules.orders.checks import RollDice, Save, Saves
from rules.orders.encounter import EndEncounter, NewFight, NewRound, NextRound
from rules.orders.lookup import NEW_FIGURE, Question
from rules.orders.melee import Attack
from rules.orders.missiles import Fire, Volley
from rules.orders.threads import CarryBack
from rules.orders.wounds import AddEffect
from rules.state.figure import NOBODY

_UNDO = Button("Undo", "undo", lasts="always")
_NEXT_ROUND = Button("Next round", order=NextRound().written(), lasts="round")
_FOES_ATTACK = Button(
    "Foes attack", order=Attack(attacker="foes", only_waiting=True).written(), lasts="round"
)
_NEW_FIGHT = Button("New fight", order=NewFight().written())
_CARRY = Button("Carry wounds back", "in the channel", CarryBack().written(), "always", referee_only=True)
_MOST_OTHER_FRIENDS = 5


def may_offer_to_carry(order: Order) -> bool:
    return isinstance(order, EndEncounter)


def buttons_after(order: Order, outcome: Outcome, can_carry: bool = False) -> tuple[Button, ...]:
    if order.only_looks:
        return ()
    closing = [button for button, due in ((_CARRY, can_carry), (_UNDO, outcome.deed)) if due]
    return (*_again(order, outcome), *_next_steps(order, outcome), *closing, *_nearer(order, outcome))


def answers_to(question: Question) -> tuple[Button, ...]:
    def answer(label: str, pick: int | str) -> Button:
        return Button(label, "answer", {"picks": {question.key: pick}})

    new = [answer(f"New figure: {question.new}", NEW_FIGURE)] if question.new else []
    return (*(answer(figure.name, figure.id) for figure in question.candidates[:MOST_CANDIDATES]), *new)


def _pinned(order: Order, outcome: Outcome) -> dict[str, Any]:
    """The order, with whom its words and its silences meant written in by id."""
    written = order.written() | {"picks": order.picks | {word: f.id for word, f in outcome.meant.items()}}
    actor = _first_actor(outcome.facts)
    role = {Fire: "shooter", Attack: "attacker", Save: "who"}.get(type(order))
    if actor and role and actor.id != NOBODY:
        written.setdefault(role, [actor.id])
    return written


def _first_actor(facts: object) -> Combatant | None:
    if isinstance(facts, Exchange):
        return facts.strikes[0].attacker
    return facts.throws[0].figure if isinstance(facts, Saves) else None


def _again(order: Order, outcome: Outcome) -> Iterator[Button]:
    if isinstance(order, RollDice):
        yield Button("Again", "again", order.written(), "always")
    elif (
        isinstance(order, Fire | Volley | Attack | Save)
        and isinstance(outcome.facts, Exchange | Saves | MassFire)
        and not getattr(order, "only_waiting", False)
    ):
        written = _pinned(order, outcome)
        # Once `orc` has fallen, Again should ask which orc is next.
        fallen = {id for id in outcome.named if outcome.table.figures[id].down}
        written["picks"] = {word: id for word, id in written["picks"].items() if id not in fallen}
        written.pop("rolls", None)
        if written.pop("allies", None) and isinstance(outcome.facts, Exchange):
            written["nearest"] = [friend.id for friend in outcome.facts.strikes[0].friends]
        yield Button("Again", "again", written, figures=outcome.named)


def _next_steps(order: Order, outcome: Outcome) -> Iterator[Button]:
    match outcome.facts:
        case NewRound():
            yield from (_NEXT_ROUND, _FOES_ATTACK)
        case Surprised():
            yield _NEXT_ROUND
        case Exchange(recalled=[_, *_]):
            yield _NEW_FIGHT
        case Exchange(strikes=[first, *_]) if first.attacker.side == "foes" and outcome.table.encounter.round:
            yield _NEXT_ROUND
        case Checked(broken=[_, *_] as broken):
            flight = AddEffect(target=tuple(figure.id for figure in broken), name=FLED)
            yield Button("They flee", order=flight.written(), lasts="round", referee_only=True)


def _nearer(order: Order, outcome: Outcome) -> Iterator[Button]:
    """After a stray hit: each other friend in the way, as the nearest instead."""
    if not isinstance(order, Fire | Volley) or not isinstance(outcome.facts, Exchange):
        return
    strays = (s for s in outcome.facts.strikes if s.friends and s.struck is s.friends[0])
    if (stray := next(strays, None)) and stray.rule.has_a_nearest:
        for friend in stray.friends[1 : 1 + _MOST_OTHER_FRIENDS]:
            # Taking the shot back removes its sketches, so those stay as they were typed.
            new = {sketch.id for sketch in outcome.sketched}
            written = _pinned(order, outcome) | {"nearest": [friend.name if friend.id in new else friend.id]}
            written["picks"] = order.picks | {w: f.id for w, f in outcome.meant.items() if f.id not in new}
            yield Button(f"{friend.name} was nearest", "instead", written, "round", referee_only=True)
