"""Small changes to figures: melee links, hp and effects."""

from collections.abc import Sequence

from bot.render.describe import describe
from bot.render.dice import roll_words
from bot.render.message import escape
from bot.render.phrases import effect_words, health, name, names, roster, verb
from bot.render.secrets import veil
from rules.combat.combatant import Someone
from rules.orders.melee import Links
from rules.orders.threads import CarriedBack
from rules.orders.wounds import EffectChanged, HpChanged


@describe.register
def links(facts: Links) -> list[str]:
    ones, others = ({pair[end].id: pair[end] for pair in facts.pairs} for end in (0, 1))
    does = (
        verb(list(ones.values()), "engages")
        if facts.made
        else f"{verb(list(ones.values()), 'breaks')} off from"
    )
    head = f"**{names(ones.values())} {does} {names(others.values())}.**"
    if len(ones) == 1 or len(others) == 1:
        return [head]
    fewer, hub = (ones, 0) if len(ones) <= len(others) else (others, 1)
    opponents: dict[int, list[Someone]] = {id: [] for id in fewer}
    for pair in facts.pairs:
        opponents[pair[hub].id].append(pair[1 - hub])
    return [
        head,
        " · ".join(f"{name(fewer[id])} with {names(its, most=None)}" for id, its in opponents.items()),
    ]


@describe.register
def hp_changed(facts: HpChanged) -> list[str]:
    figures, roll = facts.figures, facts.roll
    label = f": {escape(roll.expression.label)}" if roll.expression.label else ""
    if facts.regained is None:
        does = f"{verb(figures, 'takes')} {facts.amount}"
    else:
        does = f"{verb(figures, 'heals')} {regained(figures, facts.regained, facts.amount)}"
    if len(figures) == 1:
        return [f"**{name(figures[0])} {does}**{health(figures[0])}{label}.", roll_words(roll)]
    return [f"**{names(figures)} {does} each**{label}.", f"{roster(figures)}.", roll_words(roll)]


def regained(figures: Sequence[Someone], amounts: Sequence[int], offered: int) -> str:
    """What a foe really regained would tell how hurt it was."""
    seen = str(amounts[0]) if len(set(amounts)) == 1 else f"up to {offered}"
    return veil("hp", seen, f"up to {offered}") if any(figure.side == "foes" for figure in figures) else seen


@describe.register
def wounds_carried(facts: CarriedBack) -> list[str]:
    return ["**Wounds carried back to the channel.**", f"{roster(facts.figures)}."]


@describe.register
def effect_changed(facts: EffectChanged) -> list[str]:
    who, effect = names(facts.figures), facts.effect
    if not facts.added:
        return [f"**{who}: {escape(effect.name)} ends.**"]
    is_out = any(c.out and c.name == effect.name for c in facts.figures[0].conditions)
    return [f"**{who}: {effect_words(effect)}.**{' Out of the fight.' if is_out else ''}"]
