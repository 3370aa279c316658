from dataclasses import dataclass, replace

from rules.figure import Figure
from rules.orders.order import Order
from rules.scene import Scene
from rules.table import Encounter
from rules.terms import opposite


@dataclass(frozen=True, slots=True)
class NewRound:
    encounter: Encounter
    expired: list[tuple[Figure, str]]
    regenerated: list[tuple[Figure, Figure]]


class NextRound(Order):
    def resolve(self, scene: Scene) -> NewRound:
        scene.may.to_run("call the next round")
        scene.open_encounter()
        last = scene.encounter
        alone = opposite(last.surprised[0]) if len(last.surprised) == 1 else None
        initiative = None if alone else (scene.dice.roll(6), scene.dice.roll(6))
        scene.encounter = replace(
            last, round=last.round + 1, initiative=initiative, alone=alone, surprised=()
        )
        news = NewRound(scene.encounter, [], [])
        for figure in list(scene.figures.values()):
            if last.round and figure.effects:  # an effect laid before round 1 has not had a round yet
                news.expired.extend((figure, name) for name in _wear_off(scene, figure))
            if healed := _regenerate(scene, scene.now(figure)):
                news.regenerated.append((figure, healed))
        return news


def _wear_off(scene: Scene, figure: Figure) -> list[str]:
    left = [replace(e, rounds=e.rounds - 1) if e.rounds else e for e in figure.effects if e.rounds != 1]
    scene.update(figure, effects=tuple(left))
    return [effect.name for effect in figure.effects if effect.rounds == 1]


def _regenerate(scene: Scene, figure: Figure) -> Figure | None:
    """Ruling: once a round."""
    gift = figure.monster.regeneration if figure.monster else None
    hp, full = figure.hp, figure.max_hp
    if not gift or hp is None or full is None or hp == full:
        return None
    if figure.wounded_in is None:  # its hp was set by hand
        figure = scene.update(figure, wounded_in=scene.encounter.round - 1)
    too_soon = scene.encounter.round < (figure.wounded_in or 0) + gift.delay
    if too_soon or (gift.stopped_by and figure.has(gift.stopped_by)) or (figure.down and not gift.rises_at):
        return None
    hp = min(full, hp + gift.hp)
    return scene.update(figure, hp=hp, down=figure.down and hp < min(gift.rises_at or 0, full))
