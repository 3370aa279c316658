"""Slash commands, a file for each family."""

from bot.gateway.client import Client
from cogs.base import TableCog
from cogs.bestiary import Bestiary
from cogs.characters import Characters
from cogs.checks import Checks
from cogs.dungeon import Dungeon
from cogs.encounter import Encounter
from cogs.figures import Figures
from cogs.melee import Melee
from cogs.missiles import Missiles
from cogs.spells import Casting
from cogs.table import Table
from cogs.wounds import Wounds

COGS: tuple[type[TableCog], ...] = (
    Missiles,
    Melee,
    Casting,
    Wounds,
    Checks,
    Characters,
    Figures,
    Bestiary,
    Encounter,
    Dungeon,
    Table,
)


async def setup(client: Client) -> None:
    for cog in COGS:
        await client.add_cog(cog(client.dispatcher))
