import discord
from discord import Interaction, app_commands

from bot.gateway.responder import UNDELIVERED
from bot.storage.party_csv import check_size, read_party
from cogs.base import TableCog
from cogs.options import ArmorClass, Dexterity, HitPoints, Level, OwnFigure, Weapon, described
from rules.books.terms import CharacterClass, Race
from rules.errors import Refusal
from rules.orders.arrivals import AddCharacter
from rules.orders.characters import ExportParty, ImportParty
from rules.orders.figures import UseCharacter


class Characters(TableCog):
    character = app_commands.Group(name="character", description="The party's characters.")

    @character.command()
    @app_commands.rename(character_class="class")
    @described(
        name="The character's name",
        character_class="Fighter if left out",
        level="1 if left out",
        race="Human if left out",
        hp="Hit points; rolled if left out",
        player="Whose character it is, if not yours",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        character_class: CharacterClass | None,
        level: Level | None,
        ac: ArmorClass | None,
        hp: HitPoints | None,
        dex: Dexterity | None,
        race: Race | None,
        weapon: Weapon | None,
        player: discord.User | None,
    ) -> None:
        """Join the party."""
        await self.play(interaction, AddCharacter)

    @character.command()
    @described(name="One of your own figures")
    async def use(self, interaction: Interaction, name: OwnFigure) -> None:
        """Choose which of your characters your commands use."""
        await self.play(interaction, UseCharacter)

    @character.command(name="import")
    @described(file="A CSV file with a name column, and any of class, level, race, ac, hp, dex, weapon")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a party from a spreadsheet."""
        check_size(file.size)
        try:
            data = await file.read()
        except UNDELIVERED:
            raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
        await self.dispatcher.play(interaction, ImportParty(members=read_party(data)))

    @character.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the party as a CSV file."""
        await self.play(interaction, ExportParty)
