from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import Actors, ArmorClass, Bonus, Level, Opponents, Strikes, described
from rules.books.terms import Material
from rules.orders.melee import Attack, Disengage, Engage


class Melee(TableCog):
    @app_commands.command()
    @described(
        target="Whom to strike, if not the one you are already fighting",
        attacker="Who strikes, if not your own character; foes is the monsters' whole turn",
        material="What the weapon is made of",
        ac="The target's armor class, if I do not know it: 9 is unarmored, 2 is plate and shield",
        attacks="How many blows, in place of the rules' count",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Opponents | None,
        attacker: Actors | None,
        rolls: str | None,
        modifier: Bonus | None,
        material: Material | None,
        ac: ArmorClass | None,
        level: Level | None,
        damage: str | None,
        attacks: Strikes | None,
    ) -> None:
        """Strike in melee."""
        await self.play(interaction, Attack)

    @app_commands.command()
    @app_commands.rename(opponents="with")
    @described(who="Who closes in", opponents="Whom they fight. Two groups pair off in order")
    async def engage(self, interaction: Interaction, who: Actors, opponents: Opponents) -> None:
        """Put figures in melee without striking a blow."""
        await self.play(interaction, Engage)

    @app_commands.command()
    @app_commands.rename(opponents="from")
    @described(who="Who breaks off", opponents="From whom, if not from everyone")
    async def disengage(self, interaction: Interaction, who: Actors, opponents: Opponents | None) -> None:
        """Take figures out of melee."""
        await self.play(interaction, Disengage)
