"""`oddmiss run`: the bot on Discord."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.errors import StartupError
from bot.gateway.client import Client
from bot.gateway.dispatcher import Dispatcher
from bot.gateway.responder import PASSING, describe
from bot.service.channels import Channels
from bot.settings import HOW_TO_GET_A_TOKEN, Settings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
)
_TURN_FOR_A_THREAD = 0.001  # seconds that the event loop waits whenever a busy thread has the interpreter
_LONGEST_PAUSE = 600
_REJECTED = f"Discord rejected the token: {HOW_TO_GET_A_TOKEN}."


async def run(settings: Settings, dispatcher: Dispatcher) -> None:
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise StartupError(_REJECTED)
    async with Client(dispatcher) as client:
        serving = asyncio.create_task(_serve(client, settings))
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows, where Ctrl-C arrives as KeyboardInterrupt
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        try:
            await serving
        except asyncio.CancelledError:
            log.info("Stopping.")
        except discord.LoginFailure:
            raise StartupError(_REJECTED) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise StartupError(
                f"Cannot keep a connection to Discord ({describe(error)}); check the network and the token."
            ) from None


async def _serve(client: Client, settings: Settings) -> None:
    await client.load_cogs()
    await client.login(settings.token)
    log.info(
        "Invite the bot with %s", discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
    )
    log.info("Tables are kept in %s", settings.oddmiss_db)
    guild = discord.Object(settings.oddmiss_guild_id) if settings.oddmiss_guild_id else None
    if guild:
        client.tree.copy_global_to(guild=guild)
        client.tree.clear_commands(guild=None)  # or that server would list each command twice
    registered = await _register_commands(client, guild)
    gc.freeze()  # what is loaded by now lasts, and need not lengthen the collector's pauses
    sys.setswitchinterval(_TURN_FOR_A_THREAD)
    chores = [asyncio.create_task(_tidy(client.dispatcher.channels))]
    if not registered:
        chores.append(asyncio.create_task(_keep_registering(client, guild)))
    try:
        await client.connect()
    finally:
        for chore in chores:
            chore.cancel()


async def _register_commands(client: Client, guild: discord.Object | None) -> bool:
    """After a passing fault, the commands that were registered before still work."""
    try:
        if guild:
            try:
                await client.tree.sync(guild=guild)
            except (discord.Forbidden, discord.NotFound):
                raise StartupError(
                    "The bot is not on the ODDMISS_GUILD_ID server: invite it with the link above first."
                ) from None
        await client.tree.sync()
    except PASSING as error:
        log.warning(
            "Could not register the commands (%s); running on those Discord has, and trying again.",
            describe(error),
        )
        return False
    log.info("Commands registered.")
    return True


async def _keep_registering(client: Client, guild: discord.Object | None) -> None:
    pause = 1
    try:
        while await asyncio.sleep(pause, True) and not await _register_commands(client, guild):
            pause = min(2 * pause, _LONGEST_PAUSE)
    except (StartupError, discord.DiscordException) as error:
        log.error("The commands are not registered: %s", error)


async def _tidy(channels: Channels) -> None:
    while True:
        await asyncio.sleep(60)
        channels.clear_idle()
