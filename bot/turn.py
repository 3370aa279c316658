"""The one path for changes: resolve, save, swap the table in memory. The caller holds the channel's lock."""

import asyncio
from dataclasses import dataclass

from bot.entry import Entry, Offer
from bot.offers import answers_to, offers_after
from bot.party_file import write_party
from bot.render.outcome import words_for
from bot.render.question import question_words
from bot.render.reply import Reply, leading_lines
from bot.render.veils import unveil
from bot.tables import Sitting, Tables
from rules.authority import User
from rules.dice import Dice, Tape, TapedDice
from rules.naming import Question
from rules.orders.looks import Overview
from rules.orders.order import Order, Outcome, carry_out
from rules.orders.party import Party
from rules.sight import Viewer

_MOST_LOGGED = 40_000  # characters of one entry


@dataclass(frozen=True, slots=True)
class Turn:
    tables: Tables
    sitting: Sitting
    id: int
    user: User
    dice: Dice

    async def play(
        self, order: Order, press: str | None = None, replay: Tape = (), undoes: Entry | None = None
    ) -> Reply:
        dice, table = TapedDice(self.dice, replay), self.sitting.table
        try:
            if order.slow:
                outcome, text = await asyncio.to_thread(self._resolve, order, dice)
            else:
                outcome, text = self._resolve(order, dice)
        except Question as question:
            return await self._ask(question, order)
        if order.nature == "look":
            return await _look_reply(outcome, text)
        private = outcome.private or bool(undoes and undoes.secret)
        text += _quoted(undoes) if undoes else ""
        offers = offers_after(order, outcome)
        referee = outcome.table.referee or table.referee
        entry = Entry(
            self.id,
            self.user.player,
            self.tables.clock(),
            outcome.table.encounter.moment,
            leading_lines(text, "The rest is too long for the log.", _MOST_LOGGED),
            outcome.viewer.hide,
            referee.id if referee else None,
            private,
            outcome.deed,
            offers,
            tuple(dice.tape) if any(offer.kind == "instead" for offer in offers) else (),
        )
        reply = Reply(unveil(text, outcome.viewer), private, _buttons(self.id, offers), saved=True)
        await self.tables.commit(
            self.sitting, outcome.table, outcome.change, entry, press, undoes.id if undoes else None
        )
        return reply

    def _resolve(self, order: Order, dice: Dice) -> tuple[Outcome, str]:
        outcome = carry_out(order, self.sitting.table, self.user, dice)
        return outcome, words_for(outcome, *self.sitting.remarks)

    async def _ask(self, question: Question, order: Order) -> Reply:
        table, store = self.sitting.table, self.tables.store
        offers = answers_to(question, order)
        asked = Entry(self.id, self.user.player, self.tables.clock(), table.encounter.moment, offers=offers)
        await store.run(store.ask, self.sitting.room.place, asked)
        return Reply(question_words(question, table.figures), True, _buttons(self.id, offers))


def _buttons(entry: int, offers: tuple[Offer, ...]) -> list[tuple[str, str]]:
    return [(offer.label, f"do:{entry}:{place}") for place, offer in enumerate(offers)]


def _quoted(undone: Entry) -> str:
    """The discarded dice, in the open. Each line goes whole, as a veil never spans two."""
    return "".join(f"\n> {line}" for line in undone.text.split("\n") if unveil(line, Viewer("nothing")))


async def _look_reply(outcome: Outcome, text: str) -> Reply:
    facts, text, files = outcome.facts, unveil(text, outcome.viewer), {}
    if isinstance(facts, Party):
        files["party.csv"] = write_party(facts.figures)
    if isinstance(facts, Overview) and facts.picture:
        files["melee.png"], key = await asyncio.to_thread(_draw, facts, outcome.viewer)
        text += key
    return Reply(text, outcome.private, files=files)


def _draw(overview: Overview, viewer: Viewer) -> tuple[bytes, str]:
    from bot.render.picture import draw_table  # Pillow loads on first use

    return draw_table(overview.table, viewer)
