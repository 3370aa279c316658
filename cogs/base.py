from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.gateway.dispatcher import Dispatcher, player_of
from rules.orders.base import Order
from rules.orders.fields import Sheet


class TableCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    async def play(self, interaction: discord.Interaction, order: type[Order]) -> None:
        """Builds the order from the options given. A command's parameters are named for its fields."""
        fields = _given(interaction)
        if "sheet" in order.model_fields:
            fields["sheet"] = {field: fields.pop(field) for field in Sheet.model_fields if field in fields}
        await self.dispatcher.play(interaction, order.model_validate(fields))


def _given(interaction: discord.Interaction) -> dict[str, Any]:
    assert isinstance(interaction.command, app_commands.Command)
    fields = {parameter.display_name: parameter.name for parameter in interaction.command.parameters}
    return {
        fields[option]: player_of(value) if isinstance(value, discord.User | discord.Member) else value
        for option, value in interaction.namespace
    }
