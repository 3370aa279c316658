"""A shooter's turn: loosing the shots, and marking what they did."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.archer import QUIVERS, Archer
from rules.figure import Figure, Mishap
from rules.harm import Edge, inflict, roll_wound
from rules.magic_arrows import fantasy_row
from rules.scene import Scene
from rules.shot import shoot
from rules.strike import Exchange, FantasyRoll, Strike
from rules.text import counted


def shots_allowed(archer: Archer, first: Figure, asked: int | None, exchange: Exchange) -> int:
    count = exchange.count(archer.allowance(first), asked, "shot")
    exchange.allow(count)
    return count if archer.missiles_left is None else min(count, archer.missiles_left)


def take_shots(
    scene: Scene,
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


def spend(scene: Scene, archer: Archer, loosed: int) -> None:
    if archer.must_reload and scene.encounter.round:
        scene.update(archer.figure, crossbow_shot_in=scene.encounter.round)
    if archer.missiles_left is not None:
        scene.update(archer.figure, **{QUIVERS[archer.ammo]: max(0, archer.missiles_left - loosed)})


def note_missiles_left(scene: Scene, archer: Archer) -> None:
    if (left := replace(archer, figure=scene.now(archer.figure)).missiles_left) is not None:
        missile = (
            archer.weapon.missile if archer.ammo == "normal" else f"{archer.ammo} {archer.weapon.missile}"
        )
        scene.note(f"{archer.figure.name} has {counted(left, missile)} left.")


def _land(scene: Scene, strike: Strike, edge: Edge) -> Strike:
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


def _remember_mishap(scene: Scene, shooter: Figure, victim: Figure, damage: int) -> None:
    mishaps = {mishap.shooter: mishap for mishap in victim.mishaps}
    earlier = mishaps.get(shooter.name, Mishap(shooter.name, 0, 0))
    mishaps[shooter.name] = Mishap(shooter.name, earlier.hits + 1, earlier.damage + damage)
    scene.update(victim, mishaps=tuple(mishaps.values()))
