"""The values that orders accept. discord.py does not enforce an option's range, so each checks its own."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from rules import limits
from rules.books.editions import ruleset
from rules.books.hit_dice import read_hit_dice
from rules.dice.parser import weapon_damage
from rules.errors import Refusal
from rules.names import figure_name

NOT_COUNTED = -1


@dataclass(frozen=True, slots=True)
class Span:
    """A whole number's range. The cogs tell Discord's picker the same one."""

    least: int
    most: int
    what: str

    def check(self, number: int) -> int:
        if not self.least <= number <= self.most:
            raise Refusal(
                f"{self.what} runs from {self.least:,} to {self.most:,}, so {number:,} will not do."
            )
        return number

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, handler(source))


Who = str | tuple[int, ...]
"""Figures, as typed or by id."""

Level = Annotated[int, Span(0, limits.LEVEL, "Level")]
ArmorClass = Annotated[int, Span(-limits.AC, limits.AC, "AC")]
HitPoints = Annotated[int, Span(0, limits.HP, "Hp")]
FullHitPoints = Annotated[int, Span(1, limits.HP, "Full hp")]
Dexterity = Annotated[int, Span(1, limits.DEXTERITY, "Dexterity")]
Bonus = Annotated[int, Span(-limits.MODIFIER, limits.MODIFIER, "A modifier")]
Strikes = Annotated[int, Span(1, limits.STRIKES_A_FIGURE, "The count of shots or blows")]
Ammunition = Annotated[int, Span(NOT_COUNTED, limits.AMMUNITION, "Ammunition")]
Rounds = Annotated[int, Span(1, limits.EFFECT_ROUNDS, "The count of rounds")]
FigureName = Annotated[str, AfterValidator(figure_name)]
WeaponName = Annotated[str, AfterValidator(lambda typed: ruleset().weapon_name(typed))]
DamageDice = Annotated[str, AfterValidator(lambda typed: weapon_damage(typed).notation)]
WrittenHitDice = Annotated[str, AfterValidator(lambda typed: str(read_hit_dice(typed)))]
