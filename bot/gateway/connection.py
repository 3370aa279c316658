"""`oddmiss run`: the bot on Discord."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.errors import StartupError
from bot.gateway.client import Client
from bot.gateway.dispatcher import Dispatcher
from bot.gateway.responder import describe
from bot.service.channels import Channels
from bot.settings import HOW_TO_GET_A_TOKEN, Settings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, pin_messages=True
)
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
    await _register_commands(client, settings.oddmiss_guild_id)
    log.info("Commands registered. Tables are kept in %s", settings.oddmiss_db)
    tidying = asyncio.create_task(_tidy(client.dispatcher.channels))
    try:
        await client.connect()
    finally:
        tidying.cancel()


async def _register_commands(client: Client, guild_id: int | None) -> None:
    if guild_id:
        guild = discord.Object(guild_id)
        client.tree.copy_global_to(guild=guild)
        client.tree.clear_commands(guild=None)  # or that server would list each command twice
        try:
            await client.tree.sync(guild=guild)
        except (discord.Forbidden, discord.NotFound):
            raise StartupError(
                "The bot is not on the ODDMISS_GUILD_ID server: invite it with the link above first."
            ) from None
    await client.tree.sync()


async def _tidy(channels: Channels) -> None:
    while True:
        await asyncio.sleep(60)
        channels.clear_idle()
