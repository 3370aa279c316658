"""How big things may get."""

from rules.errors import Refusal

FIGURES = 500
SPAWN = 100
NAME = 40
NAME_LIST = 1_000
NEW_NAMES = 50
EFFECTS = 20
EFFECT_ROUNDS = 9_999
STRIKES_A_FIGURE = 100
STRIKES_A_COMMAND = 1_000
ROUNDS_APART = 20
REST_DAYS = 365
LEVEL = 40
HP = 9_999
AC = 10
DEXTERITY = 25
MODIFIER = 100
AMMUNITION = 9_999
DICE = 1_000
WEAPON_DICE = 100
SIDES = 1_000_000
NUMBER = 1_000_000_000
EXPRESSION = 200
BRACKETS = 20
TIMES = 100
IMPORT_BYTES = 256 * 1024
UNDO = 50
LOG = 2_000
LOG_BYTES = 8 << 20
ENTRY_BYTES = 32_000
QUESTIONS = 10
TYPED = 4_000
ODDS_WORK = 200_000


def at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(f"The limit is {most:,} {what}, and this has {count:,}.")
