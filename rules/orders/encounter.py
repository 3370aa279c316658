"""Starting and ending a fight, and the referee's seat."""

from dataclasses import dataclass, replace

from rules.books.terms import opposite
from rules.errors import Refusal
from rules.names import short_text
from rules.orders.actors import clear_sketches, names
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.state.figure import Figure, Player
from rules.state.table import Encounter, Referee
from rules.state.threads import hit_points, wounds_since

_ENDS_WITH_THE_FIGHT = ("fled", "surrendered")


@dataclass(frozen=True, slots=True)
class Started:
    encounter: Encounter


@dataclass(frozen=True, slots=True)
class Ended:
    encounter: Encounter
    figures: list[Figure]  # as the fight left them
    wounds_to_carry: tuple[tuple[int, int], ...]

    @property
    def defeated(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == "foes" and figure.defeated]

    @property
    def experience(self) -> int:
        return sum(foe.hit_dice.experience for foe in self.defeated if foe.hit_dice)


@dataclass(frozen=True, slots=True)
class Cleared:
    figures: list[Figure]


@dataclass(frozen=True, slots=True)
class Seated:
    referee: Referee


class StartEncounter(Order):
    name: str | None = None

    def resolve(self, scene: OrderContext) -> Started:
        scene.may.to_run("start an encounter")
        if scene.encounter.started:
            raise Refusal("An encounter is already under way. Finish it with /encounter end.")
        if sketches := clear_sketches(scene):
            scene.note(f"Sketches cleared: {names(sketches)}.")
        scene.take_the_seat()
        scene.open_encounter()
        scene.encounter = replace(
            scene.encounter, name=short_text(self.name) if self.name else "", started=True
        )
        return Started(scene.encounter)


class EndEncounter(Order):
    def resolve(self, scene: OrderContext) -> Ended:
        scene.may.to_run("end the encounter")
        encounter = scene.encounter
        figures = [figure for figure in scene.figures.values() if not figure.secret]
        leaves_the_seat = scene.referee and not scene.referee.standing
        if encounter.over and not leaves_the_seat and not any(figure.is_sketch for figure in figures):
            raise Refusal("There is no encounter to end. /encounter start begins one.")
        wounds = wounds_since(encounter.hp_brought, scene.figures)
        _clear_the_field(scene)
        brought = hit_points(scene.figures[id] for id, _ in encounter.hp_brought if id in scene.figures)
        scene.encounter = replace(scene.encounter, hp_brought=brought)
        if leaves_the_seat:
            scene.referee = None
            scene.note("The referee's seat is free.")
        return Ended(encounter, figures, wounds)


class NewFight(Order):
    def resolve(self, scene: OrderContext) -> Cleared:
        if scene.referee:
            raise Refusal(f"{scene.referee.name} is refereeing now, and ends the fight with /encounter end.")
        scene.may.to_run("start a new fight")
        return Cleared([figure for figure in _clear_the_field(scene) if not figure.secret])


def _clear_the_field(scene: OrderContext) -> list[Figure]:
    """A player's character stays even on the foes' side, since not even the referee may remove it."""
    leaving = [
        f
        for f in scene.figures.values()
        if f.is_sketch or (f.side == "foes" and not (f.is_character and f.player))
    ]
    for figure in leaving:
        del scene.figures[figure.id]
    for figure in list(scene.figures.values()):
        effects = tuple(effect for effect in figure.effects if effect.name not in _ENDS_WITH_THE_FIGHT)
        scene.figures[figure.id] = replace(figure.between_fights(), effects=effects)
    scene.encounter = Encounter(scene.encounter.number, over=True, hp_brought=scene.encounter.hp_brought)
    return leaving


class SeatReferee(Order):
    nature = "record"  # undo never moves the seat

    referee: Player
    standing: bool = True

    def resolve(self, scene: OrderContext) -> Seated:
        scene.may.to_move_the_seat()
        scene.referee = Referee(self.referee.id, self.referee.name, self.standing)
        return Seated(scene.referee)


@dataclass(frozen=True, slots=True)
class NewRound:
    encounter: Encounter
    expired: list[tuple[Figure, str]]
    regenerated: list[tuple[Figure, Figure]]


class NextRound(Order):
    def resolve(self, scene: OrderContext) -> NewRound:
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


def _wear_off(scene: OrderContext, figure: Figure) -> list[str]:
    left = [replace(e, rounds=e.rounds - 1) if e.rounds else e for e in figure.effects if e.rounds != 1]
    scene.update(figure, effects=tuple(left))
    return [effect.name for effect in figure.effects if effect.rounds == 1]


def _regenerate(scene: OrderContext, figure: Figure) -> Figure | None:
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
