"""One shooter, with what they are shooting: how many shots, and how each is aimed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.attack_roll import modifiers
from rules.expression import Expression
from rules.figure import Figure
from rules.harm import Edge
from rules.into_melee import CLEAR_SHOT, INTO_MELEE
from rules.magic_arrows import fantasy_column, fantasy_row
from rules.matrices import NORMAL_MAN, own_row, rolls_as_a_man
from rules.names import runs
from rules.refusal import Refusal
from rules.shot import Aim, Method
from rules.strike import Allowance
from rules.table import HouseRules, melee_around
from rules.terms import Material
from rules.text import listed
from rules.weapons import RANGE_BONUS, Weapon

QUIVERS: dict[Material, str] = {"normal": "arrows", "silver": "silver_arrows", "magic": "magic_arrows"}


@dataclass(frozen=True, slots=True)
class Archer:
    figure: Figure
    house_rules: HouseRules
    weapon: Weapon
    damage: Expression
    ammo: Material = "normal"
    band: str = "long"
    stationary: bool = False
    modifier: int = 0
    nearest: tuple[int, ...] = ()
    clear: bool = False
    given_acs: tuple[tuple[int, int], ...] = ()

    @property
    def uses_own_kit(self) -> bool:
        """A figure's magic bow and counted arrows stay behind when it throws a spear instead."""
        return self.weapon.kind == "bow" or self.weapon.name == self.figure.weapon

    @property
    def missiles_left(self) -> int | None:
        left: int | None = getattr(self.figure, QUIVERS[self.ammo])
        return left if self.uses_own_kit else None

    @property
    def enchanted(self) -> bool:
        """Whether these are Chainmail's magic arrows."""
        return self.ammo == "magic" and self.house_rules.magic_arrows == "chainmail"

    @property
    def stands_with_a_bow(self) -> bool:
        return self.weapon.kind == "bow" and self.stationary and not self.figure.engaged

    def hindrance(self, round: int) -> str | None:
        """What stops this figure shooting at all."""
        name, ammo = self.figure.name, "" if self.ammo == "normal" else f"{self.ammo} "
        if self.enchanted and not fantasy_row(self.figure):
            return (
                f"{name} cannot use Chainmail's magic arrows: only elves, heroes and magic-users of level 2+"
            )
        if self.missiles_left == 0:
            return f"{name} has no {ammo}{self.weapon.missile}s left"
        if self.must_reload and self.figure.crossbow_shot_in == round - 1 > 0:
            return f"{name} is reloading: a heavy crossbow shoots every other round"
        return None

    @property
    def must_reload(self) -> bool:
        return self.weapon.kind == "slow crossbow" and not self.figure.is_hero

    def method(self, target: Figure) -> Method:
        if not self.enchanted:
            return "d20"
        return "sure" if target.is_normal_type else "fantasy combat" if fantasy_column(target) else "d20"

    def allowance(self, target: Figure) -> Allowance:
        """Ruling: a reading of Chainmail's note on heroes. Hit dice give no extra shots."""
        shooter = self.figure
        if self.method(target) == "fantasy combat":
            return Allowance(1, "Fantasy Combat Table")
        if shooter.is_hero and target.is_normal_type:
            count, title = (8, "Superhero") if shooter.is_superhero else (4, "Hero")
            return Allowance(count, f"{title} against normal types", many=True)
        if shooter.is_normal_type and self.stands_with_a_bow:
            return Allowance(2, "Standing still with a bow")
        if shooter.is_hero:
            return Allowance(1, "Hero against a fantastic type")
        if self.stationary and shooter.is_normal_type:
            return Allowance(1, "In melee" if self.weapon.kind == "bow" else "Not a bow")
        return Allowance(1, "Only normal types gain by standing still" if self.stationary else "")

    def next_target(self, first: Figure, standing: Iterable[Figure], asked: int | None) -> Figure | None:
        """Ruling: spare shots go on only to a normal type, or to one that allows as many."""
        target = next(iter(standing), None)
        if target is None or target.is_normal_type or asked:
            return target
        return target if self.allowance(target).count == self.allowance(first).count else None

    def friends_in_the_way(self, target: Figure, figures: Mapping[int, Figure]) -> tuple[Figure, ...]:
        """Ruling: those named come first, then whoever has been engaged longest."""
        if self.clear or not target.engaged:
            return ()
        order = dict.fromkeys((*(id for id in self.nearest if id in target.engaged), *target.engaged))
        return tuple(figures[id] for id in order if id != self.figure.id)

    def forbidden(self, target: Figure, figures: Mapping[int, Figure]) -> Refusal | None:
        if INTO_MELEE[self.house_rules.into_melee].forbids and (
            way := self.friends_in_the_way(target, figures)
        ):
            names = listed(runs(friend.name for friend in way), most=8)
            return Refusal(
                f"This table forbids firing into melee, and {target.name} is fighting {names}. "
                "Choose another target, or use allies:none if the line is clear."
            )
        return None

    def aim(self, target: Figure, figures: Mapping[int, Figure], first: Figure) -> Aim:
        shooter, method = self.figure, self.method(target)
        friends = self.friends_in_the_way(target, figures) if method == "d20" else ()
        rule = INTO_MELEE[self.house_rules.into_melee] if friends else CLEAR_SHOT
        melee = [f for f in melee_around(target, figures) if f.id != shooter.id] if rule.lots else []
        as_a_man = self.allowance(first).many and rolls_as_a_man(shooter, self.house_rules.many_attacks)
        bow_plus = shooter.bow_plus if self.uses_own_kit else 0
        arrow_plus = int(self.ammo == "magic" and method == "d20")
        mundane = shooter.is_normal_type and self.ammo != "magic" and not bow_plus
        return Aim(
            shooter,
            target,
            dict(self.given_acs).get(target.id),
            friends,
            rule,
            rule.lots(target, friends[0], melee) if rule.lots else (),
            NORMAL_MAN if as_a_man else own_row(shooter),
            modifiers(
                (_dexterity_bonus(shooter.dex), "dexterity"),
                (RANGE_BONUS[self.band], f"{self.band} range"),
                (bow_plus, "magic bow"),
                (arrow_plus, f"magic {self.weapon.missile}"),
                (self.modifier, "modifier"),
                (rule.penalty, "into melee"),
            ),
            Edge(self.damage, self.ammo, arrow_plus, missile=True, mundane=mundane),
            method,
        )


def _dexterity_bonus(dex: int | None) -> int:
    return 0 if dex is None else (dex >= 13) - (dex <= 8)
