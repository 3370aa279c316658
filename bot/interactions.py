"""Who sent an interaction, and from where."""

import discord

from bot.entry import Place
from rules.authority import User
from rules.figure import Player
from rules.text import clean


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.channel_id or interaction.user.id, interaction.guild_id, parent)


def player_of(member: discord.User | discord.Member) -> Player:
    return Player(member.id, clean(member.display_name) or member.name)


def user_of(interaction: discord.Interaction) -> User:
    player, permissions = player_of(interaction.user), interaction.permissions
    manages = interaction.guild_id is None or permissions.manage_channels or permissions.administrator
    return User(player.id, player.name, manages)
