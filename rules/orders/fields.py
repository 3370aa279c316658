"""The values that orders accept. discord.py does not enforce an option's range, so each checks its own."""

from typing import Annotated

from pydantic import AfterValidator

from rules import limits
from rules.hit_dice import read_hit_dice
from rules.names import figure_name
from rules.notation import weapon_damage
from rules.refusal import Refusal
from rules.weapons import weapon_name

NOT_COUNTED = -1


def within(least: int, most: int, what: str) -> AfterValidator:
    def check(number: int) -> int:
        if not least <= number <= most:
            raise Refusal(f"{what} runs from {least:,} to {most:,}, so {number:,} will not do.")
        return number

    return AfterValidator(check)


Level = Annotated[int, within(0, limits.LEVEL, "Level")]
ArmorClass = Annotated[int, within(-limits.AC, limits.AC, "AC")]
HitPoints = Annotated[int, within(0, limits.HP, "Hp")]
FullHitPoints = Annotated[int, within(1, limits.HP, "Full hp")]
Dexterity = Annotated[int, within(1, limits.DEXTERITY, "Dexterity")]
Bonus = Annotated[int, within(-limits.MODIFIER, limits.MODIFIER, "A modifier")]
Strikes = Annotated[int, within(1, limits.STRIKES_A_FIGURE, "The count of shots or blows")]
Ammunition = Annotated[int, within(NOT_COUNTED, limits.AMMUNITION, "Ammunition")]
Rounds = Annotated[int, within(1, limits.EFFECT_ROUNDS, "The count of rounds")]
FigureName = Annotated[str, AfterValidator(figure_name)]
WeaponName = Annotated[str, AfterValidator(weapon_name)]
DamageDice = Annotated[str, AfterValidator(lambda typed: weapon_damage(typed).notation)]
WrittenHitDice = Annotated[str, AfterValidator(lambda typed: str(read_hit_dice(typed)))]
