"""/character."""

import discord
from discord import Interaction, app_commands

from bot.gateway.responder import UNDELIVERED
from bot.storage.party_csv import check_size, read_party
from cogs.base import Option, TableCog, command
from cogs.options import AC, CLASS, DEX, PLAYER, RACE, WEAPON
from cogs.suggestions import Figures
from rules.errors import Refusal
from rules.orders.arrivals import AddCharacter
from rules.orders.characters import ExportParty, UseCharacter


class Characters(TableCog):
    character = app_commands.Group(name="character", description="The party's characters.")
    add = command(
        "add",
        "Join the party.",
        AddCharacter,
        Option("name", "The character's name"),
        CLASS.meaning("Fighter if left out"),
        Option("level", "1 if left out"),
        AC,
        Option("hp", "Hit points; rolled if left out"),
        DEX,
        RACE.meaning("Human if left out"),
        WEAPON,
        PLAYER.meaning("Whose character it is, if not yours"),
        within=character,
    )
    use = command(
        "use",
        "Choose which of your characters your commands use.",
        UseCharacter,
        Option("name", "One of your own figures", Figures("own", several=False)),
        within=character,
    )
    export = command("export", "Get the party as a CSV file.", ExportParty, within=character)

    @character.command(name="import")
    @app_commands.describe(
        file="A CSV file with a name column, and any of class, level, race, ac, hp, dex, weapon"
    )
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a party from a spreadsheet."""
        check_size(file.size)
        try:
            data = await file.read()
        except UNDELIVERED:
            raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
        await self.dispatcher.play(
            interaction, await self.dispatcher.channels.lanes.slow.run(lambda: read_party(data))
        )
