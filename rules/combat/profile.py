"""What an edition makes of a sheet, worked out once for all the figures that share it."""

from dataclasses import dataclass
from functools import lru_cache

from rules.books.classes import Level, Row
from rules.books.hit_dice import HitDice, read_hit_dice
from rules.books.ruleset import Ruleset, Strength
from rules.books.scales import on_scale
from rules.books.terms import SIZES, Peril, Rank, Size
from rules.dice.expression import Expression
from rules.dice.parser import parse_stored, stored_routine
from rules.state.sheet import Sheet

_AVERAGE = 10  # score


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    rules: Ruleset
    sheet: Sheet
    hit_dice: HitDice | None
    is_normal_type: bool
    is_hero: bool
    is_superhero: bool
    size: Size
    is_person: bool
    rank: Rank
    row: Row
    damage: tuple[Expression, ...]  # one for each attack, if it is a routine
    against_large: Expression | None
    is_routine: bool
    is_large: bool  # for weapons' damage
    strength: Strength
    slots: tuple[int, ...]

    @property
    def level(self) -> Level | None:
        return (
            self.rules.classes[self.sheet.character_class].at(self.sheet.level)
            if self.sheet.character_class
            else None
        )

    def save_needed(self, peril: Peril) -> int:
        """Ruling: monsters save as fighters of their hit dice."""
        sheet, column = self.sheet, self.rules.numbers.save_columns.get(peril, peril)
        if printed := getattr(sheet.traits.saves, column):
            return int(printed)
        if sheet.character_class and sheet.level:
            saves_as, level = sheet.character_class, sheet.level
        else:
            saves_as, level = "fighter", max(1, self.hit_dice.dice if self.hit_dice else 1)
        level += self.rules.numbers.save_levels.get(sheet.race or "", 0)
        return on_scale(self.rules.classes[saves_as].saves, level)[column]


@lru_cache(maxsize=2_048)
def profile_of(rules: Ruleset, sheet: Sheet) -> Profile:
    numbers, hit_dice = rules.numbers, _hit_dice(rules, sheet)
    is_hero = sheet.character_class == "fighter" and sheet.level >= numbers.hero_from
    weapon = rules.melee_weapons[sheet.melee_weapon] if sheet.melee_weapon and not sheet.damage else None
    damage = stored_routine(
        sheet.damage or (weapon and weapon.damage) or sheet.traits.damage or numbers.weapon_damage
    )
    return Profile(
        rules,
        sheet,
        hit_dice,
        is_normal_type=hit_dice is None or hit_dice.dice < numbers.fantastic_from,
        is_hero=is_hero,
        is_superhero=is_hero and sheet.level >= numbers.superhero_from and sheet.race in ("human", None),
        size=(size := sheet.size or ("small" if sheet.race == "halfling" else "medium")),
        is_person=_is_person(sheet, size, hit_dice),
        rank=sheet.rank or _rank(rules, sheet),
        row=_row(rules, sheet, hit_dice),
        damage=damage * (1 if damage[1:] else sheet.attacks or 1),
        against_large=parse_stored(weapon.against_large) if weapon and weapon.against_large else None,
        is_routine=bool(damage[1:] or sheet.attacks or sheet.traits.routine),
        is_large=SIZES.index(size) >= SIZES.index("large") and not sheet.traits.man_sized,
        strength=_strength(rules, sheet),
        slots=rules.classes[sheet.character_class].at(sheet.level).slots if sheet.character_class else (),
    )


def _is_person(sheet: Sheet, size: Size, hit_dice: HitDice | None) -> bool:
    """Ruling: where nobody has said, whatever is no bigger than a man and no stronger than an ogre."""
    if sheet.traits.person is not None:
        return sheet.traits.person
    return bool(sheet.race) or (
        SIZES.index(size) <= SIZES.index("medium") and (hit_dice or HitDice(1)).dice <= 4
    )


def _strength(rules: Ruleset, sheet: Sheet) -> Strength:
    """Its bonuses are for fighters. Ruling: its penalties are for everyone."""
    plain = on_scale(rules.numbers.strength, 100 * _AVERAGE)
    own = on_scale(rules.numbers.strength, 100 * (sheet.strength or _AVERAGE) + (sheet.exceptional or 0))
    return own if sheet.character_class == "fighter" else Strength(*map(min, own, plain))


def _rank(rules: Ruleset, sheet: Sheet) -> Rank:
    shoots = (
        sheet.weapon and rules.weapons[sheet.weapon].kind != "thrown" and sheet.character_class != "fighter"
    )
    return "rear" if shoots or sheet.character_class in rules.numbers.rear_classes else "front"


def _hit_dice(rules: Ruleset, sheet: Sheet) -> HitDice | None:
    if sheet.character_class:
        return rules.classes[sheet.character_class].at(sheet.level).hit_dice
    return read_hit_dice(sheet.hd) if sheet.hd else None


def _row(rules: Ruleset, sheet: Sheet, hit_dice: HitDice | None) -> Row:
    if sheet.character_class:
        return on_scale(rules.classes[sheet.character_class].attack, sheet.level)
    # A minus does not drop a monster to the row below.
    return (
        on_scale(rules.monster_attack, max(hit_dice.rank, 3 * hit_dice.dice))
        if hit_dice
        else rules.normal_man
    )
