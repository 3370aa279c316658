"""The kinds of option that commands share, and what each is called in Discord's picker."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.gateway.dispatcher import place_of, user_of
from bot.service.autocomplete import Role, suggest_figures, suggest_words
from cogs.base import TableCog
from rules import limits
from rules.books.conditions import RULED
from rules.books.monsters import BESTIARY
from rules.books.weapons import RANGE_BONUS, WEAPONS
from rules.errors import Refusal
from rules.state.table import Table

log = logging.getLogger(__name__)
F = TypeVar("F", bound=Callable[..., Any])

_TIME_TO_SUGGEST = 2  # autocomplete cannot be deferred


class _Suggested(app_commands.Transformer):
    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: float | str, /
    ) -> list[Choice[int | float | str]]:
        assert isinstance(interaction.command, app_commands.Command)
        cog: TableCog = interaction.command.binding  # type: ignore[assignment]
        try:
            async with asyncio.timeout(_TIME_TO_SUGGEST):
                snapshot = await cog.dispatcher.channels.glance(place_of(interaction))
            return [
                Choice(name=name, value=value)
                for name, value in self.suggest(interaction, snapshot.table, str(value))
            ]
        except (Refusal, TimeoutError):
            return []
        except Exception:  # discord.py would log it and leave the picker loading
            log.exception("Autocomplete failed")
            return []

    def suggest(self, interaction: discord.Interaction, table: Table, typed: str) -> list[tuple[str, str]]:
        raise NotImplementedError


class _Figures(_Suggested):
    def __init__(self, role: Role, several: bool = True) -> None:
        self._role: Role = role
        self._several = several

    def suggest(self, interaction: discord.Interaction, table: Table, typed: str) -> list[tuple[str, str]]:
        given = interaction.namespace
        actor = given.shooter or given.shooters or given.attacker or given.who or given.cleric or ""
        return suggest_figures(
            table, user_of(interaction), typed, self._role, self._several, actor, given.target or ""
        )


class _Words(_Suggested):
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words

    def suggest(self, interaction: discord.Interaction, table: Table, typed: str) -> list[tuple[str, str]]:
        return suggest_words(typed, self._words)


class _Effects(_Suggested):
    def suggest(self, interaction: discord.Interaction, table: Table, typed: str) -> list[tuple[str, str]]:
        held = [
            effect.name for figure in table.figures.values() if not figure.secret for effect in figure.effects
        ]
        return suggest_words(typed, list(dict.fromkeys([*held, *RULED])))


_COMMON_MONSTERS = ("Orc", "Goblin", "Kobold", "Skeleton", "Bandit", "Ogre", "Man", "Archer")

Targets = Transform[str, _Figures("target")]
Opponents = Transform[str, _Figures("opponent")]
Allies = Transform[str, _Figures("ally")]
Actor = Transform[str, _Figures("actor", several=False)]
Actors = Transform[str, _Figures("actor")]
Patients = Transform[str, _Figures("patient")]
OwnFigure = Transform[str, _Figures("own", several=False)]
MonsterName = Transform[str, _Words(list(dict.fromkeys([*_COMMON_MONSTERS, *sorted(BESTIARY)])))]
Weapon = Transform[str, _Words(list(WEAPONS))]
Distance = Transform[str, _Words(list(RANGE_BONUS))]
EffectName = Transform[str, _Effects()]

ArmorClass = Range[int, -limits.AC, limits.AC]
Level = Range[int, 0, limits.LEVEL]
HitPoints = Range[int, 0, limits.HP]
Dexterity = Range[int, 1, limits.DEXTERITY]
Bonus = Range[int, -limits.MODIFIER, limits.MODIFIER]
Strikes = Range[int, 1, limits.STRIKES_A_FIGURE]
Ammunition = Range[int, -1, limits.AMMUNITION]

_USUALLY = {
    "allies": "Friends fighting the target, nearest the line of fire first; or none for a clear shot",
    "shooter": "Who shoots, if not your own character",
    "ac": "Armor class: 9 is unarmored, 2 is plate and shield",
    "level": "With no character sheet: act as a fighter of this level",
    "weapon": "Missile weapon, such as longbow or sling (a short bow unless the sheet says otherwise)",
    "ammo": "What the missiles are made of",
    "range": 'short, medium, long, or a distance such as 70 ft, 120 yd or 12"',
    "stationary": "Stood still this round, which gives a normal bowman two shots",
    "modifier": "Any other bonus or penalty, such as -2",
    "shots": "How many shots, in place of the rules' count",
    "rolls": "The d20s you rolled yourself, such as 19 1 16",
    "damage": "Damage for a hit in place of 1d6, such as 1d8 or 3",
    "amount": "A number, or dice such as 2d6+1",
    "secret": "Show the result only to you",
    "character_class": "Character class",
    "race": "Race",
    "hd": "Hit dice, such as 1/2, 1+1 or 6+3",
    "dex": "Dexterity: 13 or more gives +1 with missiles, 8 or less -1",
    "size": "Size, which matters to the AD&D rules for firing into melee",
    "player": "Whose figure it is",
}


def described(**particular: str) -> Callable[[F], F]:
    """Describes every option, in the usual words unless the command has its own."""

    def describe(command: F) -> F:
        options = list(inspect.signature(command).parameters)[2:]
        return app_commands.describe(**{name: (_USUALLY | particular)[name] for name in options})(command)

    return describe
