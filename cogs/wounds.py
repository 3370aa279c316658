from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import Actors, EffectName, Patients, Targets, described
from rules import limits
from rules.orders.wounds import AddEffect, Damage, Heal, RemoveEffect


class Wounds(TableCog):
    effect = app_commands.Group(name="effect", description="Spells and conditions.")

    @app_commands.command()
    @described(target="Who is hurt")
    async def damage(self, interaction: Interaction, target: Targets, amount: str) -> None:
        """Take away hit points."""
        await self.play(interaction, Damage)

    @app_commands.command()
    @described(target="Who is healed")
    async def heal(self, interaction: Interaction, target: Patients, amount: str) -> None:
        """Restore hit points."""
        await self.play(interaction, Heal)

    @effect.command()
    @described(
        target="Who is affected",
        name="Any name; the suggested ones have rules",
        rounds="How many rounds it lasts",
    )
    async def add(
        self,
        interaction: Interaction,
        target: Targets,
        name: EffectName,
        rounds: app_commands.Range[int, 1, limits.EFFECT_ROUNDS] | None,
    ) -> None:
        """Put an effect, such as asleep, on figures."""
        await self.play(interaction, AddEffect)

    @effect.command()
    @described(target="Who is freed", name="The effect to end")
    async def remove(self, interaction: Interaction, target: Actors, name: EffectName) -> None:
        """End an effect."""
        await self.play(interaction, RemoveEffect)
