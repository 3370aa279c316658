from typing import Literal

from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import (
    Actor,
    Actors,
    Allies,
    ArmorClass,
    Bonus,
    Distance,
    Level,
    Strikes,
    Targets,
    Weapon,
    described,
)
from rules.books.terms import Material
from rules.orders.missiles import Fire, Volley, WeighOdds

_one_shooter = described(
    target="Whom to shoot at. With several, spare shots go on to the next",
    ac="The target's armor class, if I do not know it: 9 is unarmored, 2 is plate and shield",
)


class Missiles(TableCog):
    @app_commands.command()
    @_one_shooter
    async def fire(
        self,
        interaction: Interaction,
        target: Targets,
        allies: Allies | None,
        range: Distance | None,
        stationary: bool | None,
        rolls: str | None,
        shooter: Actor | None,
        ammo: Material | None,
        modifier: Bonus | None,
        ac: ArmorClass | None,
        level: Level | None,
        weapon: Weapon | None,
        damage: str | None,
        shots: Strikes | None,
    ) -> None:
        """Shoot, and learn whether you hit the target or a friend."""
        await self.play(interaction, Fire)

    @app_commands.command()
    @_one_shooter
    async def odds(
        self,
        interaction: Interaction,
        target: Targets,
        allies: Allies | None,
        range: Distance | None,
        stationary: bool | None,
        shooter: Actor | None,
        ammo: Material | None,
        modifier: Bonus | None,
        ac: ArmorClass | None,
        level: Level | None,
        weapon: Weapon | None,
        damage: str | None,
        shots: Strikes | None,
    ) -> None:
        """Should I take the shot? Exact chances, shown only to you."""
        await self.play(interaction, WeighOdds)

    @app_commands.command()
    @described(
        shooters="Who shoots, such as hirelings or archer 1-4",
        target="Whom they shoot at, each in turn, such as orcs",
        table="d20 rolls every shot; chainmail rolls one d6 for the lot",
    )
    async def volley(
        self,
        interaction: Interaction,
        shooters: Actors,
        target: Targets,
        range: Distance | None,
        stationary: bool | None,
        table: Literal["d20", "chainmail"] | None,
        ammo: Material | None,
        modifier: Bonus | None,
        rolls: str | None,
        damage: str | None,
    ) -> None:
        """A group shoots together."""
        await self.play(interaction, Volley)
