"""The fields of a figure that a user can set."""

from dataclasses import fields as fields_of
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict

from rules.books.editions import ruleset
from rules.books.terms import CharacterClass, Race, Rank, Side, Size
from rules.combat.archer import QUIVERS
from rules.combat.combatant import Combatant
from rules.errors import Refusal
from rules.orders import fields
from rules.state.figure import Player
from rules.state.sheet import Sheet

ON_THE_SHEET = frozenset(field.name for field in fields_of(Sheet))


class Edits(BaseModel):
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
    weapon: Annotated[str, fields.or_none(ruleset().weapon_name)] | None = None
    damage: fields.Routine | None = None
    bow_plus: fields.Bonus | None = None
    melee_plus: fields.Bonus | None = None
    arrows: fields.Ammunition | None = None
    silver_arrows: fields.Ammunition | None = None
    magic_arrows: fields.Ammunition | None = None
    rank: Rank | None = None
    side: Side | None = None
    player: Player | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {field: value for field, value in self if value is not None}

    @property
    def tells_numbers(self) -> bool:
        """Whether these could be a foe's secrets."""
        return not self.given.keys() <= {"side", "player", "rank"}

    def apply_to(self, figure: Combatant) -> None:
        changes = self.given | self._calling(figure) | self._hit_points(figure)
        changes |= {quiver: None for quiver in QUIVERS.values() if changes.get(quiver) == fields.NOT_COUNTED}
        changes |= {field: None for field in ("weapon",) if changes.get(field) == fields.NONE}
        changes |= {"moved_to": None} if self.rank else {}
        if self.player and not figure.belongs_to(self.player.id):
            changes["active"] = False
        figure.revise(**{field: changes.pop(field) for field in ON_THE_SHEET & set(changes)})
        for field, value in changes.items():
            setattr(figure, field, value)

    def _calling(self, figure: Combatant) -> dict[str, Any]:
        sheet = figure.sheet
        if self.hd and (self.character_class or sheet.character_class):
            raise Refusal(f"{figure.name}'s hit dice come from class and level. Set those, and leave out hd.")
        if sheet.character_class or (self.character_class is None and self.level is None):
            return {}
        if not self.character_class and sheet.hd:
            raise Refusal(f"{figure.name} has hit dice, not a level. Set hd, or give a class as well.")
        return {
            "character_class": self.character_class or "fighter",
            "level": 1 if self.level is None else self.level,
            "race": self.race or sheet.race or "human",
            "hd": None,
        }

    def _hit_points(self, figure: Combatant) -> dict[str, Any]:
        if self.hp is None and self.max_hp is None:
            return {}
        full = self.max_hp or max(figure.max_hp or 0, self.hp or 0)
        hp = min(full, full if figure.hp is None else figure.hp) if self.hp is None else self.hp
        if not full:
            raise Refusal(f"{figure.name} needs at least 1 hp to start with.")
        if hp > full:
            raise Refusal(f"{hp} hp is more than the max_hp of {full}. Raise one or lower the other.")
        return {"hp": hp, "max_hp": full, "tally": 0, "down": figure.down if self.hp is None else hp <= 0}
