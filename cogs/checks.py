from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import Actor, Actors, Bonus, Level, Targets, described
from rules import limits
from rules.books.terms import Peril, Side
from rules.orders.checks import Morale, Reaction, RollDice, Save, Surprise, TurnUndead


class Checks(TableCog):
    check = app_commands.Group(name="check", description="Morale, reaction, surprise and turning undead.")

    @app_commands.command()
    @described(
        dice="Such as d20, 2d6+1, 4d6k3 or 2-7. Words after them are a label", times="Roll this many times"
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        times: app_commands.Range[int, 1, limits.TIMES] | None,
        secret: bool | None,
    ) -> None:
        """Roll dice."""
        await self.play(interaction, RollDice)

    @app_commands.command()
    @described(against="The danger; poison covers death rays", who="Who saves, if not your own character")
    async def save(
        self,
        interaction: Interaction,
        against: Peril,
        who: Actors | None,
        modifier: Bonus | None,
        rolls: str | None,
    ) -> None:
        """Make a saving throw."""
        await self.play(interaction, Save)

    @check.command()
    @described(who="Whose nerve is tested, if not the foes'")
    async def morale(
        self, interaction: Interaction, modifier: Bonus | None, secret: bool | None, who: Targets | None
    ) -> None:
        """Do they break, waver or fight on?"""
        await self.play(interaction, Morale)

    @check.command()
    @described()
    async def reaction(self, interaction: Interaction, modifier: Bonus | None, secret: bool | None) -> None:
        """Are they hostile, uncertain or friendly?"""
        await self.play(interaction, Reaction)

    @check.command()
    @described(side="Only this side can be surprised", modifier="Added to the d6; 2 or less is surprised")
    async def surprise(
        self, interaction: Interaction, side: Side | None, modifier: Bonus | None, secret: bool | None
    ) -> None:
        """Does one side get the next round to itself?"""
        await self.play(interaction, Surprise)

    @check.command()
    @described(
        target="The undead, in the order they are affected",
        cleric="Who turns them, if not your own character",
        level="With no character sheet: act as a cleric of this level",
    )
    async def turn(
        self, interaction: Interaction, target: Targets, cleric: Actor | None, level: Level | None
    ) -> None:
        """A cleric turns undead."""
        await self.play(interaction, TurnUndead)
