"""The one path for changes: resolve, save, swap the table in memory. The caller holds the channel's lock."""

import asyncio
from dataclasses import dataclass

from bot.render.message import Reply, leading_lines
from bot.render.outcome import words_for
from bot.render.phrases import question_words
from bot.render.secrets import unveil
from bot.service.buttons import answers_to, buttons_after
from bot.service.channels import Channels, Snapshot
from bot.storage.party_csv import write_party
from bot.storage.records import Button, LogEntry
from rules import limits
from rules.dice.sources import Dice, Tape, TapedDice
from rules.errors import Refusal
from rules.orders.base import Order, Outcome, carry_out, read_order
from rules.orders.characters import Party
from rules.orders.lookup import Question
from rules.orders.table import Overview
from rules.orders.undo import Replay, TakeBack
from rules.state.access import Authority, User, Viewer
from rules.state.table import Table

_MOST_LOGGED = 40_000  # characters of one entry


@dataclass(frozen=True, slots=True)
class Runner:
    channels: Channels
    snapshot: Snapshot
    id: int
    user: User
    dice: Dice

    async def play(
        self, order: Order, press: str | None = None, replay: Tape = (), undoes: LogEntry | None = None
    ) -> Reply:
        dice, table = TapedDice(self.dice, replay), self.snapshot.table
        try:
            if order.slow:
                outcome, text = await asyncio.to_thread(self._resolve, order, dice)
            else:
                outcome, text = self._resolve(order, dice)
        except Question as question:
            return await self._ask(question, order)
        if order.only_looks:
            return await _look_reply(outcome, text)
        private = outcome.private or bool(undoes and undoes.secret)
        text += _quoted(undoes) if undoes else ""
        offers = buttons_after(order, outcome)
        referee = outcome.table.referee or table.referee
        entry = LogEntry(
            self.id,
            self.user.player,
            self.channels.clock(),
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
        await self.channels.commit(
            self.snapshot, outcome.table, outcome.change, entry, press, undoes.id if undoes else None
        )
        return reply

    def _resolve(self, order: Order, dice: Dice) -> tuple[Outcome, str]:
        outcome = carry_out(order, self.snapshot.table, self.user, dice)
        return outcome, words_for(outcome, *self.snapshot.remarks)

    async def _ask(self, question: Question, order: Order) -> Reply:
        table, store = self.snapshot.table, self.channels.store
        offers = answers_to(question, order)
        asked = LogEntry(
            self.id, self.user.player, self.channels.clock(), table.encounter.moment, offers=offers
        )
        await store.run(store.ask, self.snapshot.room.place, asked)
        return Reply(question_words(question, table.figures), True, _buttons(self.id, offers))


def _buttons(entry: int, offers: tuple[Button, ...]) -> list[tuple[str, str]]:
    return [(offer.label, f"do:{entry}:{place}") for place, offer in enumerate(offers)]


def _quoted(undone: LogEntry) -> str:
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


async def undo(runner: Runner, entry_id: int | None = None) -> Reply:
    store, table, channel = runner.channels.store, runner.snapshot.table, runner.snapshot.room.place.channel
    reach = await store.run(store.undoable, channel)
    if entry_id is None:
        referees = bool(table.referee and table.referee.id == runner.user.id)
        found = next((e for e in reach if not e.undone and (referees or e.author == runner.user.id)), None)
    else:
        found = next((e for e in reach if e.id == entry_id), None)
    entry = await store.run(store.entry, channel, found.id) if found else None
    if not entry or not entry.deed:
        what = "That is too far back" if entry_id else "You have nothing to undo"
        raise Refusal(f"{what}: undo reaches the table's last {limits.UNDO} changes, and no plain rolls.")
    if entry.undone:
        raise Refusal("That is already undone.")
    if entry.moment[:2] != table.encounter.moment[:2]:
        raise Refusal(
            "That belongs to a fight that is over, so it stands. /heal and /figure edit put things right."
        )
    return await runner.play(TakeBack(deed=entry.deed), undoes=entry)


def check_offer(entry: LogEntry, offer: Button, table: Table, user: User) -> None:
    if offer.referee_only:
        Authority(user, table.referee).to_run(f"press “{offer.label}”")
    if offer.kind == "answer" and user.id != entry.author.id:
        raise Refusal(f"That question is for {entry.author.name}.")
    if entry.undone and offer.kind not in ("again", "undo"):
        raise Refusal("That was undone, and its buttons went with it.")
    now = table.encounter.moment
    if offer.lasts != "always" and entry.moment[:2] != now[:2]:
        raise Refusal("That button belongs to a fight that is over. Type the command afresh.")
    if offer.lasts == "round" and entry.moment != now:
        raise Refusal("That button belongs to another round. Use the latest ones.")
    if not all(id in table.figures for id in offer.figures):
        raise Refusal("Someone in that has left the table. Type the command afresh.")


async def press(runner: Runner, entry: LogEntry, place: int) -> Reply:
    offer, store = entry.offers[place], runner.channels.store
    if offer.order is None:
        return await undo(runner, entry.id)
    key = f"{entry.id}:" + {"again": f"again:{runner.user.id}", "once": str(place)}.get(
        offer.kind, offer.kind
    )
    if await store.run(store.pressed, runner.snapshot.room.place.channel, key):
        raise Refusal("That button has been pressed already. Use the one on the newest reply.")
    order = read_order(offer.order)
    if offer.kind == "instead" and entry.deed:
        return await runner.play(Replay(deed=entry.deed, amended=order), key, entry.tape)
    reply = await runner.play(order, key)
    if offer.kind == "in the channel":
        reply.buttons.clear()  # they would be pressed in the thread, where the change is not
    return reply
