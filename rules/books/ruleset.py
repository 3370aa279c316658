"""Everything that one edition prints."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.books.classes import Calling, Row
from rules.books.conditions import Condition
from rules.books.monsters import Monster
from rules.books.scales import Scale
from rules.books.weapons import Weapon
from rules.names import short_text, singulars
from rules.text import bare, keyword

_MONSTER_SPELLINGS = {"specter": "spectre", "greyooze": "grayooze", "hobbit": "halfling", "ent": "treant"}
_WEAPON_SPELLINGS = {"bow": "short bow", "crossbow": "light crossbow", "handaxe": "axe", "ax": "axe"}


@dataclass(frozen=True, slots=True)
class Numbers:
    """`edition.toml`."""

    hit_die: int
    weapon_damage: str
    fantastic_from: int
    hero_from: int
    superhero_from: int
    hero_shots: int
    superhero_shots: int
    initiative_die: int
    surprised_on: int
    range_bonus: Mapping[str, int]
    dexterity: Scale[int]
    save_levels: Mapping[str, int]
    reaction: Scale[str]
    morale: Scale[str]
    mass_fire_armor: Scale[str]
    wizard_penalty: Scale[int]


@dataclass(frozen=True, eq=False)
class Ruleset:
    numbers: Numbers
    classes: Mapping[str, Calling]
    normal_man: Row
    monster_attack: Scale[Row]  # by the rank of the hit dice
    monsters: Mapping[str, Monster]
    weapons: Mapping[str, Weapon]
    conditions: Mapping[str, Condition]
    turning: Mapping[str, Scale[str]]  # by undead, then the cleric's level: a number, T, D or N
    fantasy_combat: Mapping[str, Mapping[str, int]]  # by target, then shooter
    mass_fire: Mapping[str, list[tuple[int, tuple[int, ...]]]]  # by armor: up to so many firing, each face

    def monster_called(self, name: str) -> Monster | None:
        """The monster with this name, singular or plural."""
        keys = (_MONSTER_SPELLINGS.get(key, key) for key in (bare(name), *singulars(bare(name))))
        return next((self._monsters_by_key[key] for key in keys if key in self._monsters_by_key), None)

    def weapon_name(self, typed: str) -> str:
        names = {bare(name): name for name in self.weapons} | _WEAPON_SPELLINGS
        return keyword(typed, names, "a missile weapon")

    def effect_name(self, typed: str) -> str:
        """A condition's own name for any spelling of it; any other name as typed."""
        name = short_text(typed)
        return self._condition_names.get(bare(name), name)

    @cached_property
    def _monsters_by_key(self) -> dict[str, Monster]:
        return {bare(name): monster for name, monster in self.monsters.items()}

    @cached_property
    def _condition_names(self) -> dict[str, str]:
        return {bare(word): c.name for c in self.conditions.values() for word in (c.name, *c.spellings)}
