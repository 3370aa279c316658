"""Getting a reply to Discord within its deadlines."""

import asyncio
import io
import logging
import time
from typing import Any

import aiohttp
import discord

from bot.render.message import Reply, shortened

log = logging.getLogger(__name__)

PATIENCE = 1.5  # of Discord's 3 seconds; the rest is for the network
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_LABEL = 80


class TooLate(Exception):
    """Discord has given up on the interaction, and told the user that it failed."""


class Responder:
    """Defers by itself if the reply is slow in coming."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.private = False
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._deferred_privately = False
        # A host's wrong clock only makes us defer sooner: Discord itself says whether it is too late.
        age = max(0.0, time.time() - interaction.created_at.timestamp())
        self._timer = asyncio.get_running_loop().call_later(PATIENCE - age, self._defer)

    async def check_in_time(self) -> None:
        if asyncio.get_running_loop().time() >= self._timer.when():
            self._defer()
        if self._deferring and not await self._deferring:
            raise TooLate

    def drop(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        try:
            if not self._deferring:
                await self._interaction.response.send_message(ephemeral=reply.private, **_message(reply))
            elif await self._deferring:
                await self._finish(reply)
            else:
                await self._post_instead(reply)
        except UNDELIVERED as error:
            if getattr(error, "code", None) != _ALREADY_ACKNOWLEDGED:
                log.warning("A reply did not reach Discord: %s", describe(error))
                await self._post_instead(reply)

    def _defer(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._say_thinking())

    async def _say_thinking(self) -> bool:
        self._deferred_privately = self.private
        try:
            await self._interaction.response.defer(ephemeral=self.private, thinking=True)
        except UNDELIVERED:
            return False
        return True

    async def _finish(self, reply: Reply) -> None:
        """The defer fixed who sees the first message, so a reply for other eyes needs a second."""
        message = _message(reply)
        if reply.private == self._deferred_privately:
            await self._interaction.edit_original_response(attachments=message.pop("files", []), **message)
        else:
            await self._interaction.edit_original_response(
                content="Answered privately." if reply.private else "Done."
            )
            await self._interaction.followup.send(ephemeral=reply.private, **message)

    async def _post_instead(self, reply: Reply) -> None:
        if reply.saved and not reply.private and (channel := self._interaction.channel_id):
            try:
                await self._interaction.client.get_partial_messageable(channel).send(**_message(reply))
            except UNDELIVERED as error:
                log.warning("Nor could it be posted to channel %s: %s", channel, describe(error))


def describe(error: BaseException) -> str:
    """Network errors can quote a URL, and an interaction's URL holds its token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _message(reply: Reply) -> dict[str, Any]:
    message: dict[str, Any] = {"content": reply.text}
    if reply.files:
        message["files"] = [discord.File(io.BytesIO(data), name) for name, data in reply.files.items()]
    if reply.buttons:
        view = message["view"] = discord.ui.View(timeout=None)
        for label, custom_id in reply.buttons:
            view.add_item(discord.ui.Button(label=shortened(label, _LABEL), custom_id=custom_id))
        view.stop()  # so that discord.py keeps nothing: presses come back through `on_interaction`
    return message
