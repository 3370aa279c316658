"""One shooter's missiles for the round, and the odds of them."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Literal, NamedTuple

from rules import limits
from rules.books.terms import Material, opposite
from rules.books.weapons import WEAPONS, range_band
from rules.combat.chainmail import MassFire, armor_of, is_paired_halfling, loose_flights, strength
from rules.combat.damage import Wound, inflict, roll_wound
from rules.combat.events import Exchange
from rules.combat.into_melee import INTO_MELEE
from rules.combat.missiles import Archer, note_missiles_left, shots_allowed, spend, take_shots
from rules.dice.parser import weapon_damage
from rules.dice.sources import D20s, entered_d20s
from rules.errors import Refusal
from rules.odds.exact import Odds, work_out
from rules.orders import actors as combatants
from rules.orders.actors import sketch_in
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import ArmorClass, Bonus, DamageDice, Level, Strikes, WeaponName
from rules.orders.lookup import FigureLookup, Stranger, known
from rules.state.figure import Figure
from rules.state.table import melee_around
from rules.text import bare, counted


class Missiles(Order):
    """What `/fire` and `/volley` have in common."""

    target: str
    ammo: Material = "normal"
    range: str | None = None
    stationary: bool = False
    modifier: Bonus = 0
    rolls: str | None = None
    damage: DamageDice | None = None
    nearest: tuple[str, ...] = ()  # from a button: reorders the friends in the way, and engages nobody

    def arm(self, scene: OrderContext, shooter: Figure, weapon_name: str | None = None) -> Archer:
        weapon = WEAPONS[weapon_name or shooter.weapon]
        ids = {figure.name: figure.id for figure in scene.figures.values()} if self.nearest else {}
        return Archer(
            scene.now(shooter),
            scene.house_rules,
            weapon,
            weapon_damage(self.damage or shooter.damage),
            self.ammo,
            range_band(self.range, weapon) if self.range else "long",
            self.stationary,
            self.modifier,
            tuple(ids[name] for name in self.nearest if name in ids),
        )


class _Setting(NamedTuple):
    archer: Archer
    targets: list[Figure]
    exchange: Exchange


class Fire(Missiles):
    allies: str | None = None
    shooter: str | None = None
    ac: ArmorClass | None = None
    level: Level | None = None
    weapon: WeaponName | None = None
    shots: Strikes | None = None

    def resolve(self, scene: OrderContext) -> object:
        archer, targets, exchange = self._set_up(scene)
        entered = len(exchange.d20s.unused)
        combatants.ready(scene, [archer.figure])

        def standing() -> list[Figure]:
            return [target for target in map(scene.now, targets) if not target.down]

        take_shots(scene, archer, targets[0], standing, exchange, self.shots)
        exchange.check_entered(entered)
        note_missiles_left(scene, archer)
        return exchange

    def _set_up(self, scene: OrderContext) -> _Setting:
        shooter, targets, allies = self._cast(scene)
        given_acs = combatants.give_ac(scene, targets, self.ac)
        for ally in allies:
            scene.engage(ally, targets[0])
        targets = [scene.now(target) for target in targets]
        archer = self.arm(scene, shooter, self.weapon)
        nearest = (*archer.nearest, *(ally.id for ally in allies))
        archer = replace(archer, nearest=nearest, clear=self._is_clear, given_acs=tuple(given_acs.items()))
        self._check(scene, archer, targets[0])
        exchange = Exchange(archer.weapon.missile, D20s(scene.dice, entered_d20s(self.rolls)))
        if not allies and not scene.referee:
            friends = archer.friends_in_the_way(targets[0], scene.figures)
            if friends and any(figure.is_sketch for figure in (targets[0], *friends)):
                exchange.recalled = (targets[0], *friends)
        return _Setting(archer, targets, exchange)

    @property
    def _is_clear(self) -> bool:
        return bare(self.allies or "") == "none"

    def _cast(self, scene: OrderContext) -> tuple[Figure, list[Figure], list[Figure]]:
        """The shooter, the standing targets, and the named allies."""
        actor = (
            FigureLookup(scene).figure_or_stranger(self.shooter) if self.shooter else scene.own_character()
        )
        actors: list[Figure | Stranger] = [actor] if actor else []
        friends = (
            FigureLookup(scene).figures_or_strangers(self.allies)
            if self.allies and not self._is_clear
            else []
        )
        foes = FigureLookup(scene, near=known(friends) or known(actors)).figures_or_strangers(self.target)
        side = combatants.acting_side([*actors, *known(friends)], foes)
        targets = sketch_in(scene, foes, opposite(side))
        shooter = sketch_in(scene, actors, side)[0] if actor else combatants.unnamed_actor(scene, side)
        allies = [ally for ally in sketch_in(scene, friends, side) if ally.id != shooter.id]
        standing = combatants.opposed([shooter], targets)
        if enemy := next((ally for ally in allies if ally.side != side), None):
            raise Refusal(
                f"{enemy.name} is not on the shooter's side. allies: takes the friends fighting the target."
            )
        combatants.in_the_fight([*allies, standing[0]] if allies else [])
        return combatants.at_level(scene, shooter, self.level), standing, allies

    def _check(self, scene: OrderContext, archer: Archer, target: Figure) -> None:
        if hindrance := archer.hindrance(0 if self.shots else scene.encounter.round):
            raise Refusal(f"{hindrance}. Choose other ammo: or another weapon:, or see /help topic:missiles.")
        if refusal := archer.forbidden(target, scene.figures):
            raise refusal
        if self._is_clear:
            scene.note("Declared a clear shot: no friend in the way.")
        size_matters = INTO_MELEE[scene.house_rules.into_melee].lots is not None
        if archer.figure.is_hero or archer.enchanted:
            combatants.note_unknown_hit_dice(scene, [target])
        elif size_matters and archer.friends_in_the_way(target, scene.figures):
            combatants.note_unknown_hit_dice(scene, melee_around(target, scene.figures))


class WeighOdds(Fire):
    nature = "look"

    @property
    def private(self) -> bool:
        return True

    @property
    def slow(self) -> bool:
        return True

    def resolve(self, scene: OrderContext) -> Odds:
        archer, targets, exchange = self._set_up(scene)
        viewer = scene.viewer
        if archer.figure.down:
            raise Refusal(f"{archer.figure.name} is down and cannot shoot. /heal brings them back.")
        for figure in [f for f in scene.figures.values() if not viewer.knows("ac", f)]:
            if self.ac is None and figure.id == targets[0].id and archer.method(figure) == "d20":
                raise Refusal(
                    f"{figure.name}'s AC is hidden at this table. Guess it with ac: to see the odds."
                )
            scene.update(figure, ac=9 if self.ac is None else self.ac)
        shots = shots_allowed(archer, targets[0], self.shots, exchange)
        targets = [scene.now(target) for target in targets]
        scene.sketched.clear()
        scene.notes[:0] = exchange.reasons
        return work_out(scene.table(), archer, targets, shots, self.shots, lambda f: viewer.knows("hp", f))


class _Rotation:
    """The standing targets in turn; those in melee only when no others stand."""

    def __init__(self, scene: OrderContext, targets: Sequence[Figure]) -> None:
        self._scene = scene
        self._clear = deque(target for target in targets if not target.engaged)
        self._in_melee = deque(target for target in targets if target.engaged)

    def __iter__(self) -> Iterator[Figure]:
        return self

    def __next__(self) -> Figure:
        for queue in (self._clear, self._in_melee):
            while queue:
                if not (target := self._scene.now(queue.popleft())).down:
                    (self._in_melee if target.engaged else self._clear).append(target)
                    return target
        raise StopIteration


class Volley(Missiles):
    shooters: str
    table: Literal["d20", "chainmail"] = "d20"

    def resolve(self, scene: OrderContext) -> Exchange | MassFire:
        friends = FigureLookup(scene).figures_or_strangers(self.shooters)
        foes = FigureLookup(scene).figures_or_strangers(self.target)
        side = combatants.acting_side(friends, foes)
        shooters = sketch_in(scene, friends, side)
        targets = combatants.opposed(shooters, sketch_in(scene, foes, opposite(side)))
        archers = self._able(scene, shooters)
        combatants.ready(scene, [archer.figure for archer in archers])
        if any(archer.figure.is_hero or is_paired_halfling(archer.figure) for archer in archers):
            combatants.note_unknown_hit_dice(scene, targets)
        return (self._on_the_d20 if self.table == "d20" else self._by_chainmail)(scene, archers, targets)

    def _able(self, scene: OrderContext, shooters: list[Figure]) -> list[Archer]:
        archers, hindrances = [], []
        for shooter in shooters:
            scene.may.to_act_for(shooter)
            archer = self.arm(scene, shooter)
            if hindrance := archer.hindrance(scene.encounter.round):
                hindrances.append(hindrance)
            else:
                archers.append(archer)
        if not archers:
            raise Refusal(f"Nobody can shoot. {hindrances[0]}. Choose other shooters or other ammo:.")
        if hindrances:
            others = f", and {counted(len(hindrances) - 1, 'other')} cannot shoot" if hindrances[1:] else ""
            scene.note(f"{hindrances[0]}{others}.")
        return archers

    def _on_the_d20(self, scene: OrderContext, archers: list[Archer], targets: list[Figure]) -> Exchange:
        missiles = {archer.weapon.missile for archer in archers}
        entered = entered_d20s(self.rolls)
        exchange = Exchange(missiles.pop() if len(missiles) == 1 else "missile", D20s(scene.dice, entered))
        rotation = _Rotation(scene, targets)
        for archer, is_extra in _turns(archers, any(target.is_normal_type for target in targets)):
            archer = replace(archer, figure=scene.now(archer.figure))
            target = next(rotation, None)
            if is_extra and target and not target.is_normal_type:
                continue
            if not target or archer.figure.down:
                exchange.allow(spare := archer.allowance(targets[0]).count)
                exchange.spare += spare
                continue
            if is_extra:
                exchange.explain("Halflings: every two shoot as three.")
            take_shots(scene, archer, target, lambda: rotation, exchange)
        if not exchange.strikes:
            raise archers[0].forbidden(targets[0], scene.figures) or Refusal("Nobody has a shot.")
        exchange.check_entered(len(entered))
        return exchange

    def _by_chainmail(self, scene: OrderContext, archers: list[Archer], targets: list[Figure]) -> MassFire:
        if self.rolls or self.modifier:
            raise Refusal("Chainmail's table uses a d6 and no modifiers. Leave out rolls: and modifier:.")
        targets = _open_to_mass_fire(scene, targets)
        armor = armor_of(min(target.ac for target in targets if target.ac is not None))
        twice = [a for a in archers if a.stands_with_a_bow and a.missiles_left != 1]
        limits.at_most(
            strength([a.figure for a in (*archers, *twice)]), limits.STRIKES_A_COMMAND, "shots a command"
        )
        rotation, flights, wounds = _Rotation(scene, targets), [], []
        for firing in filter(None, (archers, twice)):
            flights += (loosed := loose_flights(strength([a.figure for a in firing]), armor, scene.dice))
            casualties = range(sum(flight.casualties for flight in loosed))
            for _, archer, target in zip(casualties, cycle(firing), rotation, strict=False):
                wounds.append(_casualty(scene, archer, target))
        second = {archer.figure.id for archer in twice}
        for archer in archers:
            spend(scene, archer, strength([archer.figure]) * (1 + (archer.figure.id in second)))
        if twice:
            scene.note("Bows that stood still roll twice.")
        shooters = [archer.figure for archer in archers]
        return MassFire(shooters, strength(shooters), armor, flights, wounds, targets)


def _turns(archers: list[Archer], halflings_count: bool) -> Iterator[tuple[Archer, bool]]:
    """Each archer's turn, and after every second halfling an extra one for the first of the pair."""
    unpaired = None
    for archer in archers:
        yield archer, False
        if halflings_count and is_paired_halfling(archer.figure):
            if unpaired:
                yield unpaired, True
            unpaired = None if unpaired else archer


def _open_to_mass_fire(scene: OrderContext, targets: list[Figure]) -> list[Figure]:
    exposed = [target for target in targets if target.is_normal_type and not target.engaged]
    if not exposed:
        raise Refusal("Chainmail's table is only for normal types who are not in melee. Use table:d20.")
    if unknown := [target for target in exposed if target.ac is None]:
        raise Refusal(f"Nobody has given {combatants.names(unknown)} an AC. Set it with /figure edit.")
    if passed := [target for target in targets if not target.is_normal_type or target.engaged]:
        scene.note(f"Passed over as fantastic or in melee: {combatants.names(passed)}.")
    return exposed


def _casualty(scene: OrderContext, archer: Archer, target: Figure) -> Wound:
    return inflict(scene, roll_wound(target, archer.aim(target, scene.figures, target).edge, scene.dice))
