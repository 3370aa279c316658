import discord
from discord import Interaction, app_commands

from cogs.base import TableCog
from cogs.options import (
    Actor,
    Actors,
    Ammunition,
    ArmorClass,
    Bonus,
    Dexterity,
    HitPoints,
    Level,
    MonsterName,
    Weapon,
    described,
)
from rules import limits
from rules.books.terms import CharacterClass, Race, Side, Size
from rules.orders.arrivals import Spawn
from rules.orders.figures import EditFigure, RemoveFigure
from rules.orders.table import ShowFigure


class Figures(TableCog):
    figure = app_commands.Group(name="figure", description="Anyone on the table.")

    @app_commands.command()
    @described(
        monster="One from the bestiary, or any name if you give ac and hd",
        count="How many",
        secret="Unseen by players until they act or are engaged",
        side="foes if left out; party for hirelings",
        name="What to call them, if not by their kind",
        hp="Hit points for each; rolled if left out",
    )
    async def spawn(
        self,
        interaction: Interaction,
        monster: MonsterName,
        count: app_commands.Range[int, 1, limits.SPAWN] | None,
        secret: bool | None,
        side: Side | None,
        name: str | None,
        hp: HitPoints | None,
        ac: ArmorClass | None,
        hd: str | None,
        damage: str | None,
        weapon: Weapon | None,
        size: Size | None,
        player: discord.User | None,
    ) -> None:
        """Bring in monsters or hirelings. Spawning foes makes you the referee."""
        await self.play(interaction, Spawn)

    @figure.command()
    @described(name="Whose sheet")
    async def show(self, interaction: Interaction, name: Actor) -> None:
        """Read a figure's sheet, privately."""
        await self.play(interaction, ShowFigure)

    @figure.command()
    @app_commands.rename(character_class="class")
    @described(
        name="Whom to change",
        hp="Hit points now",
        max_hp="Hit points when unhurt",
        level="Character level",
        rename="A new name",
        bow_plus="A magic bow's plus to hit",
        melee_plus="A magic melee weapon's plus to hit",
        arrows="Ordinary missiles left; -1 stops counting",
        silver_arrows="Silver missiles left; -1 stops counting",
        magic_arrows="Magic missiles left; -1 stops counting",
        side="Which side it fights on",
        secret="Hide it from the players, or reveal it",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: Actors,
        hp: HitPoints | None,
        max_hp: HitPoints | None,
        ac: ArmorClass | None,
        level: Level | None,
        weapon: Weapon | None,
        damage: str | None,
        bow_plus: Bonus | None,
        melee_plus: Bonus | None,
        arrows: Ammunition | None,
        silver_arrows: Ammunition | None,
        magic_arrows: Ammunition | None,
        dex: Dexterity | None,
        rename: str | None,
        side: Side | None,
        player: discord.User | None,
        secret: bool | None,
        character_class: CharacterClass | None,
        race: Race | None,
        hd: str | None,
        size: Size | None,
    ) -> None:
        """Change a figure's sheet."""
        await self.play(interaction, EditFigure)

    @figure.command()
    @described(name="Whom to remove")
    async def remove(self, interaction: Interaction, name: Actors) -> None:
        """Take figures off the table."""
        await self.play(interaction, RemoveFigure)
