"""One shooter's missiles for the round, and the odds of them."""

from dataclasses import replace
from typing import NamedTuple

from rules.archer import Archer
from rules.archery import note_missiles_left, shots_allowed, take_shots
from rules.dice import D20s, entered_d20s
from rules.figure import Figure
from rules.into_melee import INTO_MELEE
from rules.naming import Naming, Stranger, known
from rules.notation import weapon_damage
from rules.odds import Odds, work_out
from rules.orders import combatants
from rules.orders.fields import ArmorClass, Bonus, DamageDice, Level, Strikes, WeaponName
from rules.orders.order import Order
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.strike import Exchange
from rules.table import melee_around
from rules.terms import Material, opposite
from rules.text import bare
from rules.weapons import WEAPONS, range_band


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

    def arm(self, scene: Scene, shooter: Figure, weapon_name: str | None = None) -> Archer:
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

    def resolve(self, scene: Scene) -> object:
        archer, targets, exchange = self._set_up(scene)
        entered = len(exchange.d20s.unused)
        combatants.ready(scene, [archer.figure])

        def standing() -> list[Figure]:
            return [target for target in map(scene.now, targets) if not target.down]

        take_shots(scene, archer, targets[0], standing, exchange, self.shots)
        exchange.check_entered(entered)
        note_missiles_left(scene, archer)
        return exchange

    def _set_up(self, scene: Scene) -> _Setting:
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

    def _cast(self, scene: Scene) -> tuple[Figure, list[Figure], list[Figure]]:
        """The shooter, the standing targets, and the named allies."""
        actor = Naming(scene).figure_or_stranger(self.shooter) if self.shooter else scene.own_character()
        actors: list[Figure | Stranger] = [actor] if actor else []
        friends = (
            Naming(scene).figures_or_strangers(self.allies) if self.allies and not self._is_clear else []
        )
        foes = Naming(scene, near=known(friends) or known(actors)).figures_or_strangers(self.target)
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

    def _check(self, scene: Scene, archer: Archer, target: Figure) -> None:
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

    def resolve(self, scene: Scene) -> Odds:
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
