"""A group's missiles for the round."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Literal

from rules import limits
from rules.archer import Archer
from rules.archery import spend, take_shots
from rules.dice import D20s, entered_d20s
from rules.figure import Figure
from rules.harm import Wound, inflict, roll_wound
from rules.mass_fire import MassFire, armor_of, is_paired_halfling, loose_flights, strength
from rules.naming import Naming
from rules.orders import combatants
from rules.orders.fire import Missiles
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sketches import sketch_in
from rules.strike import Exchange
from rules.terms import opposite
from rules.text import counted


class _Rotation:
    """The standing targets in turn; those in melee only when no others stand."""

    def __init__(self, scene: Scene, targets: Sequence[Figure]) -> None:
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

    def resolve(self, scene: Scene) -> Exchange | MassFire:
        friends = Naming(scene).figures_or_strangers(self.shooters)
        foes = Naming(scene).figures_or_strangers(self.target)
        side = combatants.acting_side(friends, foes)
        shooters = sketch_in(scene, friends, side)
        targets = combatants.opposed(shooters, sketch_in(scene, foes, opposite(side)))
        archers = self._able(scene, shooters)
        combatants.ready(scene, [archer.figure for archer in archers])
        if any(archer.figure.is_hero or is_paired_halfling(archer.figure) for archer in archers):
            combatants.note_unknown_hit_dice(scene, targets)
        return (self._on_the_d20 if self.table == "d20" else self._by_chainmail)(scene, archers, targets)

    def _able(self, scene: Scene, shooters: list[Figure]) -> list[Archer]:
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

    def _on_the_d20(self, scene: Scene, archers: list[Archer], targets: list[Figure]) -> Exchange:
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

    def _by_chainmail(self, scene: Scene, archers: list[Archer], targets: list[Figure]) -> MassFire:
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


def _open_to_mass_fire(scene: Scene, targets: list[Figure]) -> list[Figure]:
    exposed = [target for target in targets if target.is_normal_type and not target.engaged]
    if not exposed:
        raise Refusal("Chainmail's table is only for normal types who are not in melee. Use table:d20.")
    if unknown := [target for target in exposed if target.ac is None]:
        raise Refusal(f"Nobody has given {combatants.names(unknown)} an AC. Set it with /figure edit.")
    if passed := [target for target in targets if not target.is_normal_type or target.engaged]:
        scene.note(f"Passed over as fantastic or in melee: {combatants.names(passed)}.")
    return exposed


def _casualty(scene: Scene, archer: Archer, target: Figure) -> Wound:
    return inflict(scene, roll_wound(target, archer.aim(target, scene.figures, target).edge, scene.dice))
