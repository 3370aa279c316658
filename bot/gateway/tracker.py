"""The one message that follows a fight."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.gateway.responder import UNDELIVERED, describe
from bot.render.message import leading_lines
from bot.render.secrets import unveil
from bot.render.table import status
from bot.service.channels import Channel, Channels
from bot.storage.records import Tracked
from rules.orders.table import Overview, in_the_open
from rules.state.access import Viewer
from rules.state.table import Table

log = logging.getLogger(__name__)

PAUSE = 1.0  # seconds between edits; changes in between share one
_NO_TRACKER = (
    "I cannot post the live tracker here: I need View Channel and Send Messages (or Send Messages in "
    "Threads). The game goes on, and /status shows the same."
)
_NO_PIN = "The live tracker is up, but pinning it takes the Pin Messages permission."
_TOO_MANY_EDITS = 30046


@dataclass(slots=True)
class _Watch:
    latest: discord.Interaction
    referees: discord.Interaction | None = None  # the referee's latest, through which they can be told things
    stale: bool = True


def tracker_text(table: Table) -> str:
    text = unveil("\n".join(status(Overview(in_the_open(table)))), Viewer(table.house_rules.hide))
    return leading_lines(text, "-# /status has the rest.")


class Trackers:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._watches: dict[int, _Watch] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def follow(self, room: Channel, interaction: discord.Interaction, in_secret: bool) -> None:
        saved = room.saved
        # Even an edit that changes nothing would tell the players that something secret happened.
        if in_secret or not saved or not (saved.table.encounter.started or saved.tracked.encounter):
            return
        if not (watch := self._watches.get(room.place.channel)):
            watch = self._watches[room.place.channel] = _Watch(interaction)
            self._tasks.add(task := asyncio.create_task(self._keep(room, watch)))
            task.add_done_callback(self._tasks.discard)
        watch.latest, watch.stale = interaction, True
        if saved.table.referee and saved.table.referee.id == interaction.user.id:
            watch.referees = interaction

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep(self, room: Channel, watch: _Watch) -> None:
        try:
            while watch.stale:
                watch.stale = False
                try:
                    await self._refresh(room, watch)
                except UNDELIVERED as error:
                    log.warning(
                        "The tracker in channel %s is behind: %s", room.place.channel, describe(error)
                    )
                await asyncio.sleep(PAUSE)
        finally:
            del self._watches[room.place.channel]

    async def _refresh(self, room: Channel, watch: _Watch) -> None:
        if not (saved := room.saved):
            return
        table, tracked = saved.table, saved.tracked
        channel = watch.latest.client.get_partial_messageable(room.place.channel)
        current = table.encounter.number if table.encounter.started else 0
        if tracked.encounter != current:
            await _retire(channel, tracked, watch.latest)
            tracked = Tracked(current)
        if current and not await _edit(channel, tracked, tracker_text(table), watch.latest):
            tracked = await _post(channel, tracked, tracker_text(table), room, watch)
        if tracked != saved.tracked:
            await self._channels.track(room, tracked)


def _may(interaction: discord.Interaction, *permissions: str) -> bool:
    """Asked first, because Discord blocks a bot that is refused too often."""
    granted = interaction.app_permissions
    return not interaction.guild_id or granted.administrator or all(getattr(granted, p) for p in permissions)


async def _edit(
    channel: discord.PartialMessageable, tracked: Tracked, text: str, latest: discord.Interaction
) -> bool:
    """False if it takes a new message."""
    if not tracked.message:
        return False
    try:
        await channel.get_partial_message(tracked.message).edit(content=text)
    except (discord.Forbidden, discord.NotFound):
        return False
    except discord.HTTPException as error:
        if error.code != _TOO_MANY_EDITS:
            raise
        await _retire(channel, tracked, latest)
        return False
    return True


async def _post(
    channel: discord.PartialMessageable, tracked: Tracked, text: str, room: Channel, watch: _Watch
) -> Tracked:
    message, trouble = None, _NO_TRACKER
    if _may(
        watch.latest, "view_channel", "send_messages_in_threads" if room.place.parent else "send_messages"
    ):
        with suppress(discord.Forbidden):
            message, trouble = await channel.send(text), _NO_PIN
    if message and _may(watch.latest, "pin_messages"):
        with suppress(*UNDELIVERED):
            await message.pin()
            trouble = ""
    tracked = replace(tracked, message=message.id if message else None)
    if trouble and watch.referees and not tracked.warned:
        with suppress(*UNDELIVERED):
            await watch.referees.followup.send(trouble, ephemeral=True)
            return replace(tracked, warned=True)
    return tracked


async def _retire(channel: discord.PartialMessageable, tracked: Tracked, latest: discord.Interaction) -> None:
    """A bot may always delete its own message, and that frees the pin too."""
    if tracked.message and _may(latest, "view_channel"):
        with suppress(*UNDELIVERED):
            await channel.get_partial_message(tracked.message).delete()
