import discord
from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import described
from rules.orders.encounter import EndEncounter, NextRound, SeatReferee, StartEncounter


class Encounter(TableCog):
    encounter = app_commands.Group(name="encounter", description="Run a fight as its referee.")

    @encounter.command()
    @described(name="What to call the fight")
    async def start(self, interaction: Interaction, name: str | None) -> None:
        """Begin a fight, with you as referee and a live tracker."""
        await self.play(interaction, StartEncounter)

    @encounter.command()
    async def end(self, interaction: Interaction) -> None:
        """Sum up, give experience, and clear the foes."""
        await self.play(interaction, EndEncounter)

    @encounter.command()
    @app_commands.rename(referee="user")
    @described(referee="The new referee", standing="False frees the seat when the fight ends")
    async def referee(self, interaction: Interaction, referee: discord.User, standing: bool | None) -> None:
        """Name the referee, who stays between fights."""
        await self.play(interaction, SeatReferee)

    @app_commands.command()
    async def round(self, interaction: Interaction) -> None:
        """Begin the next round: initiative, effects running out, regeneration."""
        await self.play(interaction, NextRound)
