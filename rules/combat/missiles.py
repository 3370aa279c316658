"""One shooter, with what they are shooting: how many shots, and how each is aimed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from rules.books.terms import Material
from rules.books.weapons import RANGE_BONUS, Weapon
from rules.combat.chainmail import fantasy_column, fantasy_row
from rules.combat.damage import DamageSource, inflict, roll_wound
from rules.combat.events import Allowance, Exchange, FantasyRoll, Strike
from rules.combat.into_melee import CLEAR_SHOT, INTO_MELEE
from rules.combat.shot import Aim, Method, shoot
from rules.combat.to_hit import NORMAL_MAN, modifiers, own_row, rolls_as_a_man
from rules.dice.expression import Expression
from rules.errors import Refusal
from rules.names import runs
from rules.orders.context import OrderContext
from rules.state.figure import Figure, Mishap
from rules.state.table import HouseRules, melee_around
from rules.text import counted, listed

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
            DamageSource(self.damage, self.ammo, arrow_plus, missile=True, mundane=mundane),
            method,
        )


def _dexterity_bonus(dex: int | None) -> int:
    return 0 if dex is None else (dex >= 13) - (dex <= 8)


def shots_allowed(archer: Archer, first: Figure, asked: int | None, exchange: Exchange) -> int:
    count = exchange.count(archer.allowance(first), asked, "shot")
    exchange.allow(count)
    return count if archer.missiles_left is None else min(count, archer.missiles_left)


def take_shots(
    scene: OrderContext,
    archer: Archer,
    first: Figure,
    standing: Callable[[], Iterable[Figure]],
    exchange: Exchange,
    asked: int | None = None,
) -> None:
    """Shoots at `first` until it falls, then at whoever `standing` offers next."""
    count = shots_allowed(archer, first, asked, exchange)
    target: Figure | None = first
    loosed = 0
    while loosed < count:
        if target and (target := scene.now(target)).down:
            target = archer.next_target(first, standing(), asked)
        if not target or archer.forbidden(target, scene.figures):
            break
        aim = archer.aim(target, scene.figures, first)
        exchange.strikes.append(_land(scene, shoot(aim, exchange.d20s, scene.dice), aim.edge))
        loosed += 1
    exchange.spare += count - loosed
    spend(scene, archer, loosed)


def spend(scene: OrderContext, archer: Archer, loosed: int) -> None:
    if archer.must_reload and scene.encounter.round:
        scene.update(archer.figure, crossbow_shot_in=scene.encounter.round)
    if archer.missiles_left is not None:
        scene.update(archer.figure, **{QUIVERS[archer.ammo]: max(0, archer.missiles_left - loosed)})


def note_missiles_left(scene: OrderContext, archer: Archer) -> None:
    if (left := replace(archer, figure=scene.now(archer.figure)).missiles_left) is not None:
        missile = (
            archer.weapon.missile if archer.ammo == "normal" else f"{archer.ammo} {archer.weapon.missile}"
        )
        scene.note(f"{archer.figure.name} has {counted(left, missile)} left.")


def _land(scene: OrderContext, strike: Strike, edge: DamageSource) -> Strike:
    target = strike.against
    if strike.verdict == "kill":
        strike.struck = scene.slay(target)
    elif strike.verdict == "drive back":
        scene.withdraw(target)
    elif strike.verdict == "unknown":
        strike.wound = roll_wound(target, edge, scene.dice)
    elif strike.struck:
        strike.wound = inflict(scene, roll_wound(strike.struck, edge, scene.dice))
        if strike.strikes_a_friend:
            _remember_mishap(scene, strike.attacker, strike.wound.victim, strike.wound.damage)
    if (
        isinstance(strike.roll, FantasyRoll)
        and strike.verdict != "kill"
        and target.magic_arrows
        and fantasy_row(target)
    ):
        scene.note(f"{target.name} has magic arrows too, and may shoot back.")
    return strike


def _remember_mishap(scene: OrderContext, shooter: Figure, victim: Figure, damage: int) -> None:
    mishaps = {mishap.shooter: mishap for mishap in victim.mishaps}
    earlier = mishaps.get(shooter.name, Mishap(shooter.name, 0, 0))
    mishaps[shooter.name] = Mishap(shooter.name, earlier.hits + 1, earlier.damage + damage)
    scene.update(victim, mishaps=tuple(mishaps.values()))
