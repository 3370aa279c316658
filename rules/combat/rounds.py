"""The turn of the round: initiative, effects wearing off, and regeneration."""

from dataclasses import replace

from rules.books.terms import opposite
from rules.combat.combatant import Combatant
from rules.combat.events import Expired, Regenerated
from rules.combat.fight import Fight
from rules.state.figure import Effect


def begin_round(fight: Fight) -> None:
    fight.open_encounter()
    last, die = fight.encounter, fight.rules.numbers.initiative_die
    alone = opposite(last.surprised[0]) if len(last.surprised) == 1 else None
    initiative = None if alone else (fight.dice.roll(die), fight.dice.roll(die))
    fight.encounter = replace(last, round=last.round + 1, initiative=initiative, alone=alone, surprised=())
    for figure in fight.figures.values():
        if figure.effects and last.round:  # an effect laid before round 1 has not had a round yet
            _wear_off(fight, fight[figure.id])
        if figure.sheet.traits.regeneration:
            _regenerate(fight, fight[figure.id])


def _wear_off(fight: Fight, figure: Combatant) -> None:
    fight.events += [Expired(figure, effect.name) for effect in figure.effects if effect.rounds == 1]
    figure.bear(
        tuple(Effect(e.name, e.rounds - 1) if e.rounds else e for e in figure.effects if e.rounds != 1)
    )


def _regenerate(fight: Fight, figure: Combatant) -> None:
    """Ruling: once a round."""
    gift, hp, full = figure.sheet.traits.regeneration, figure.hp, figure.max_hp
    if not gift or hp is None or full is None or hp == full:
        return
    if figure.wounded_in is None:  # its hp was set by hand
        figure.wounded_in = fight.encounter.round - 1
    too_soon = fight.encounter.round < figure.wounded_in + gift.delay
    if too_soon or (gift.stopped_by and figure.has(gift.stopped_by)) or (figure.down and not gift.rises_at):
        return
    figure.hp = min(full, hp + gift.hp)
    rises = figure.down and figure.hp >= min(gift.rises_at or 0, full)
    figure.down = figure.down and not rises
    fight.events.append(Regenerated(figure, rises))
