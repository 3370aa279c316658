"""/spawn and /figure."""

from discord import app_commands

from cogs.base import Option, TableCog, command
from cogs.options import AC, ACTORS, CLASS, DEX, HD, ONE_ACTOR, PLAYER, RACE, ROUTINE, SIZE, WEAPON
from cogs.suggestions import Words
from rules.books.editions import ruleset
from rules.orders.arrivals import Spawn
from rules.orders.figures import EditFigure, RemoveFigure, ShowFigure

_RANK = Option("rank", "Where it starts a fight. Foes reach the rear only when the front is full")
_COMMON_MONSTERS = ("Orc", "Goblin", "Kobold", "Skeleton", "Bandit", "Ogre", "Man", "Archer")
_MONSTERS = Words(list(dict.fromkeys([*_COMMON_MONSTERS, *sorted(ruleset().monsters)])))


class Figures(TableCog):
    spawn = command(
        "spawn",
        "Bring in monsters or hirelings. Spawning foes makes you the referee.",
        Spawn,
        Option("monster", "One from the bestiary, or any name if you give ac and hd", _MONSTERS),
        Option("count", "How many"),
        Option("secret", "Unseen by players until they act or are engaged"),
        Option("side", "foes if left out; party for hirelings"),
        Option("name", "What to call them, if not by their kind"),
        Option("hp", "Hit points for each; rolled if left out"),
        AC,
        HD,
        ROUTINE,
        WEAPON,
        SIZE,
        PLAYER,
        _RANK,
    )

    figure = app_commands.Group(name="figure", description="Anyone on the table.")
    show = command(
        "show",
        "Read a figure's sheet, privately.",
        ShowFigure,
        Option("name", "Whose sheet", ONE_ACTOR),
        within=figure,
    )
    edit = command(
        "edit",
        "Change a figure's sheet.",
        EditFigure,
        Option("name", "Whom to change", ACTORS),
        Option("hp", "Hit points now"),
        Option("max_hp", "Hit points when unhurt"),
        AC,
        Option("level", "Character level"),
        WEAPON,
        ROUTINE,
        Option("bow_plus", "A magic bow's plus to hit"),
        Option("melee_plus", "A magic melee weapon's plus to hit"),
        Option("arrows", "Ordinary missiles left; -1 stops counting"),
        Option("silver_arrows", "Silver missiles left; -1 stops counting"),
        Option("magic_arrows", "Magic missiles left; -1 stops counting"),
        DEX,
        Option("rename", "A new name"),
        Option("side", "Which side it fights on"),
        PLAYER,
        Option("secret", "Hide it from the players, or reveal it"),
        CLASS,
        RACE,
        HD,
        SIZE,
        _RANK,
        within=figure,
    )
    remove = command(
        "remove",
        "Take figures off the table.",
        RemoveFigure,
        Option("name", "Whom to remove", ACTORS),
        within=figure,
    )
