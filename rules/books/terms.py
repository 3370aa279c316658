"""The game's closed lists of words."""

from typing import Literal

Side = Literal["party", "foes"]
CharacterClass = Literal["fighter", "cleric", "magic-user"]
Race = Literal["human", "dwarf", "elf", "halfling"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Material = Literal["normal", "silver", "magic"]
Harm = Literal["none", "half", "full", "double", "no plus"]
Peril = Literal["poison", "wands", "stone", "breath", "spells"]
ManyAttacks = Literal["printed", "as-men", "own-row"]
MagicArrows = Literal["odnd", "chainmail"]
Hide = Literal["hp", "hp-and-ac", "nothing"]

SIDES: tuple[Side, Side] = ("party", "foes")


def opposite(side: Side) -> Side:
    return "foes" if side == "party" else "party"
