"""The values that orders accept. discord.py does not enforce an option's range, so each checks its own."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from rules import limits
from rules.books.hit_dice import read_hit_dice
from rules.books.terms import CharacterClass, Race, Side, Size
from rules.books.weapons import weapon_name
from rules.combat.missiles import QUIVERS
from rules.dice.parser import weapon_damage
from rules.errors import Refusal
from rules.names import figure_name
from rules.orders import fields
from rules.state.figure import Figure, Player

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


class Sheet(BaseModel):
    """None leaves a field as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    character_class: CharacterClass | None = None
    level: fields.Level | None = None
    race: Race | None = None
    hd: fields.WrittenHitDice | None = None
    ac: fields.ArmorClass | None = None
    hp: fields.HitPoints | None = None
    max_hp: fields.FullHitPoints | None = None
    dex: fields.Dexterity | None = None
    size: Size | None = None
    weapon: fields.WeaponName | None = None
    damage: fields.DamageDice | None = None
    bow_plus: fields.Bonus | None = None
    melee_plus: fields.Bonus | None = None
    arrows: fields.Ammunition | None = None
    silver_arrows: fields.Ammunition | None = None
    magic_arrows: fields.Ammunition | None = None
    side: Side | None = None
    player: Player | None = None

    def changes_to(self, figure: Figure) -> dict[str, Any]:
        changes = {field: value for field, value in self if value is not None}
        changes |= {quiver: None for quiver in QUIVERS.values() if changes.get(quiver) == fields.NOT_COUNTED}
        if self.player and not figure.belongs_to(self.player.id):
            changes["active"] = False
        return changes | self._calling(figure) | self._hit_points(figure)

    def _calling(self, figure: Figure) -> dict[str, Any]:
        if self.hd and (self.character_class or figure.character_class):
            raise Refusal(f"{figure.name}'s hit dice come from class and level. Set those, and leave out hd.")
        if figure.character_class or (self.character_class is None and self.level is None):
            return {}
        if not self.character_class and figure.hd:
            raise Refusal(f"{figure.name} has hit dice, not a level. Set hd, or give a class as well.")
        return {
            "character_class": self.character_class or "fighter",
            "level": 1 if self.level is None else self.level,
            "race": self.race or figure.race or "human",
            "hd": None,
        }

    def _hit_points(self, figure: Figure) -> dict[str, Any]:
        if self.hp is None and self.max_hp is None:
            return {}
        full = self.max_hp or max(figure.max_hp or 0, self.hp or 0)
        hp = min(full, full if figure.hp is None else figure.hp) if self.hp is None else self.hp
        if not full:
            raise Refusal(f"{figure.name} needs at least 1 hp to start with.")
        if hp > full:
            raise Refusal(f"{hp} hp is more than the max_hp of {full}. Raise one or lower the other.")
        return {"hp": hp, "max_hp": full, "tally": 0, "down": figure.down if self.hp is None else hp == 0}
