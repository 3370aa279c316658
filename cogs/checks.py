"""/roll, /save and /check."""

from discord import app_commands

from cogs.base import Option, TableCog, command
from cogs.options import ACTORS, LEVEL, MODIFIER, ONE_ACTOR, ROLLS, SECRET, TARGETS
from rules.orders.checks import Morale, Reaction, RollDice, Save, Surprise, TurnUndead


class Checks(TableCog):
    roll = command(
        "roll",
        "Roll dice.",
        RollDice,
        Option("dice", "Such as d20, 2d6+1, 4d6k3 or 2-7. Words after them are a label"),
        Option("times", "Roll this many times"),
        SECRET,
    )
    save = command(
        "save",
        "Make a saving throw.",
        Save,
        Option("against", "The danger; poison covers death rays"),
        Option("who", "Who saves, if not your own character", ACTORS),
        MODIFIER,
        ROLLS,
    )

    check = app_commands.Group(name="check", description="Morale, reaction, surprise and turning undead.")
    morale = command(
        "morale",
        "Do they break, waver or fight on?",
        Morale,
        MODIFIER,
        SECRET,
        Option("who", "Whose nerve is tested, if not the foes'", TARGETS),
        within=check,
    )
    reaction = command(
        "reaction", "Are they hostile, uncertain or friendly?", Reaction, MODIFIER, SECRET, within=check
    )
    surprise = command(
        "surprise",
        "Does one side get the next round to itself?",
        Surprise,
        Option("side", "Only this side can be surprised"),
        MODIFIER.meaning("Added to the d6; 2 or less is surprised"),
        SECRET,
        within=check,
    )
    turn = command(
        "turn",
        "A cleric turns undead.",
        TurnUndead,
        Option("target", "The undead, in the order they are affected", TARGETS),
        Option("cleric", "Who turns them, if not your own character", ONE_ACTOR),
        LEVEL.meaning("With no character sheet: act as a cleric of this level"),
        within=check,
    )
