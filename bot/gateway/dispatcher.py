"""Where commands, buttons and the terminal all hand in their orders."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable

import discord

from bot.gateway.responder import Responder, TooLate
from bot.gateway.tracker import Trackers
from bot.render.log import log_reply
from bot.render.message import Reply, escape
from bot.service import runner as pressing
from bot.service.channels import Channels, Snapshot
from bot.service.runner import Runner, undo
from bot.storage.records import LogEntry, Place
from bot.storage.store import AlreadyApplied
from rules.dice.sources import Dice
from rules.errors import Refusal
from rules.orders.base import Order
from rules.state.access import User
from rules.state.figure import Player
from rules.text import clean

log = logging.getLogger(__name__)

_REMEMBERED = 4_096  # interactions; the store catches older repeats
_SURPRISE = (
    "Something went wrong on my side, and nothing changed. If it happens again, tell whoever hosts the bot."
)


class Dispatcher:
    def __init__(self, channels: Channels, dice: Dice) -> None:
        self.channels = channels
        self.trackers = Trackers(channels)
        self._dice = dice
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._serving: set[asyncio.Task[object]] = set()

    def receive(self, interaction: discord.Interaction) -> bool:
        """Starts the clock on an answer. False if Discord has delivered this one before."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        interaction.extras["answer"] = Responder(interaction)
        if task := asyncio.current_task():
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)
        return True

    async def play(self, interaction: discord.Interaction, order: Order) -> None:
        _answer(interaction).private = order.private
        if order.only_looks:
            runner = self._runner(interaction, await self.channels.glance(place_of(interaction)))
            await self.send(interaction, await runner.play(order))
        else:
            await self._change(interaction, place_of(interaction), lambda runner: runner.play(order))

    async def undo(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, place_of(interaction), undo)

    async def press(self, interaction: discord.Interaction, entry_id: int, place: int) -> None:
        here, user = place_of(interaction), user_of(interaction)
        entry = await self._entry(here, entry_id, place)
        offer = entry.offers[place]
        _answer(interaction).private = entry.secret

        async def checked(runner: Runner) -> Reply:
            if offer.kind != "in the channel":  # read again under the lock, in case it was undone meanwhile
                pressing.check_offer(
                    await self._entry(here, entry_id, place), offer, runner.snapshot.table, user
                )
            return await pressing.press(runner, entry, place)

        if offer.kind == "in the channel" and here.parent:
            pressing.check_offer(entry, offer, (await self.channels.glance(here)).table, user)
            await self._change(interaction, Place(here.parent, here.guild), checked)
        else:
            await self._change(interaction, here, checked)

    async def show_log(self, interaction: discord.Interaction) -> None:
        _answer(interaction).private = True
        place, store = place_of(interaction), self.channels.store
        table = (await self.channels.glance(place)).table
        entries = await store.run(store.record, place.channel, table.encounter.number)
        reply = await asyncio.to_thread(
            log_reply, entries, table, interaction.user.id, interaction.filesize_limit
        )
        await self.send(interaction, reply)

    async def send(self, interaction: discord.Interaction, reply: Reply) -> None:
        await _answer(interaction).send(reply)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """The one error handler."""
        if isinstance(error, TooLate | AlreadyApplied):
            _answer(interaction).drop()
        elif isinstance(error, Refusal):
            await self.send(interaction, Reply(escape(str(error)), private=True))
        else:
            log.error("Unexpected error in channel %s", interaction.channel_id, exc_info=error)
            await self.send(interaction, Reply(_SURPRISE, private=True))

    async def finish_serving(self, seconds: float | None) -> None:
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)

    async def _change(
        self, interaction: discord.Interaction, place: Place, move: Callable[[Runner], Awaitable[Reply]]
    ) -> None:
        room = self.channels.room(place)
        async with room.lock:
            snapshot = await self.channels.sit(room)
            await _answer(interaction).check_in_time()
            reply = await move(self._runner(interaction, snapshot))
        await self.send(interaction, reply)
        if reply.saved:
            self.trackers.follow(room, interaction, in_secret=reply.private)

    def _runner(self, interaction: discord.Interaction, snapshot: Snapshot) -> Runner:
        return Runner(self.channels, snapshot, interaction.id, user_of(interaction), self._dice)

    async def _entry(self, here: Place, entry_id: int, place: int) -> LogEntry:
        entry = await self.channels.store.run(self.channels.store.entry, here.channel, entry_id)
        if not entry or place >= len(entry.offers):
            raise Refusal("That button is too old to use. Type the command afresh.")
        return entry


def _answer(interaction: discord.Interaction) -> Responder:
    answer: Responder = interaction.extras["answer"]
    return answer


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.channel_id or interaction.user.id, interaction.guild_id, parent)


def player_of(member: discord.User | discord.Member) -> Player:
    return Player(member.id, clean(member.display_name) or member.name)


def user_of(interaction: discord.Interaction) -> User:
    player, permissions = player_of(interaction.user), interaction.permissions
    manages = interaction.guild_id is None or permissions.manage_channels or permissions.administrator
    return User(player.id, player.name, manages)
