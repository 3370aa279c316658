"""Getting a reply to Discord within its deadlines."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.gateway.panel import box_of, is_in_a_menu, parts_of
from bot.render.message import Reply

log = logging.getLogger(__name__)

PATIENCE = 1.5  # of Discord's 3 seconds; the rest is for the network
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
PASSING = (discord.DiscordServerError, aiohttp.ClientError, OSError)
DONE = "Done."  # what is left in a private message whose result is public
_ALREADY_ACKNOWLEDGED = 40060
_PAUSES = (0.1, 0.4)  # before each further try


class TooLate(Exception):
    """Discord has given up on the interaction, and told the user that it failed."""


class Responder:
    """Defers by itself if the reply is slow in coming.

    It defers privately, since the defer fixes who sees the first message, and nobody knows yet whether that
    will be a result, a refusal or a question. A choice in a menu is answered in the menu's own message.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._in_place = is_in_a_menu(interaction)
        self._deferring: asyncio.Task[bool] | None = None
        # A host's wrong clock only makes us defer sooner: Discord itself says whether it is too late.
        age = max(0.0, time.time() - interaction.created_at.timestamp())
        self._timer = asyncio.get_running_loop().call_later(PATIENCE - age, self.defer)

    async def check_in_time(self) -> None:
        if asyncio.get_running_loop().time() >= self._timer.when():
            self.defer()
        if self._deferring and not await self._deferring:
            raise TooLate

    def drop(self) -> None:
        self._timer.cancel()

    def defer(self) -> None:
        response = self._interaction.response
        thinking = partial(response.defer, ephemeral=True, thinking=not self._in_place)
        self._deferring = self._deferring or asyncio.create_task(_delivered(thinking))

    async def send(self, reply: Reply) -> list[Reply]:
        """Returns the private messages about saved changes that could not be delivered."""
        self._timer.cancel()
        if reply.box and not self._deferring:
            await _delivered(partial(self._interaction.response.send_modal, box_of(reply.box)))
            return []
        if reply.box:  # it can only be a first response
            reply = Reply("I was too slow to open the box. Try again.", private=True)
        messages, lost = [reply, *reply.then], []
        first = reply if reply.private or not (self._deferring or self._in_place) else Reply(DONE)
        if not self._deferring:
            open_line = sent = await _delivered(partial(self._respond, first))
        else:
            open_line = await self._deferring
            sent = open_line and await _delivered(partial(self._replace_thinking, first))
        messages = reply.then if sent and first is reply else messages
        for message in messages:
            if open_line and await _delivered(partial(self._follow_up, message)):
                continue
            if message.private:
                lost.append(message)
            elif message.saved:
                await _delivered(partial(self._post, message))
        return lost if reply.saved else []

    async def _respond(self, reply: Reply) -> None:
        if self._in_place:
            await self._interaction.response.edit_message(**_as_an_edit(reply))
        else:
            await self._interaction.response.send_message(ephemeral=reply.private, **parts_of(reply))

    async def _replace_thinking(self, reply: Reply) -> None:
        await self._interaction.edit_original_response(**_as_an_edit(reply))

    async def _post(self, reply: Reply) -> None:
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)
        await channel.send(**parts_of(reply))

    async def _follow_up(self, reply: Reply) -> None:
        await self._interaction.followup.send(ephemeral=reply.private, **parts_of(reply))


async def _delivered(request: Callable[[], Awaitable[object]]) -> bool:
    """Tries again after a passing fault. "Already acknowledged" means that an earlier try got through."""
    for pause in (*_PAUSES, None):
        try:
            await request()
            break
        except UNDELIVERED as error:
            if getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED:
                break
            if pause is None or not isinstance(error, PASSING):
                log.warning("A reply did not reach Discord: %s", describe(error))
                return False
            await asyncio.sleep(pause)
    return True


def describe(error: BaseException) -> str:
    """Network errors can quote a URL, and an interaction's URL holds its token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _as_an_edit(reply: Reply) -> dict[str, Any]:
    parts = parts_of(reply)
    return {"view": None, "attachments": parts.pop("files", []), **parts}
