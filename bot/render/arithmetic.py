"""The dice behind a shot or a blow."""

from collections.abc import Iterable, Sequence

from bot.render.dice import working
from bot.render.message import number, signed
from bot.render.phrases import name
from bot.render.secrets import veil_for
from rules.books.conditions import PROTECTION
from rules.combat.damage import Wound
from rules.combat.events import FantasyRoll, Strike
from rules.combat.to_hit import EVERY_AC, AttackRoll, Modifier
from rules.text import listed


def modifier_words(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {signed(modifier.amount)} {modifier.name}" for modifier in modifiers)


def about_ac(strike: Strike, seen: str, unseen: str = "") -> str:
    """An AC that the player gave is no secret from them."""
    return seen if strike.ac_given else veil_for(strike.against, "ac", seen, unseen)


def ac_words(strike: Strike, roll: AttackRoll) -> str:
    return f"(AC {number(roll.ac or 0)}{' as given' * strike.ac_given})"


def one_roll(strike: Strike) -> str:
    roll, against = strike.roll, name(strike.against)
    if roll is None:
        return "A magic arrow hits a normal type with no roll."
    if isinstance(roll, FantasyRoll):
        total = (
            f" {signed(roll.modifier)} for level = {sum(roll.faces) + roll.modifier}" if roll.modifier else ""
        )
        return f"2d6 **{sum(roll.faces)}** {list(roll.faces)}{total}, where over {roll.score} kills."
    words = f"d{strike.draw.sides} **{strike.draw.face}** picks {against}. " if strike.draw else ""
    words += f"d20 **{roll.natural}**{' (entered)' * roll.entered}"
    if roll.modifiers:
        words += f"{modifier_words(roll.modifiers)} = {number(roll.total)}"
    if roll.needed is None:
        words += f" against {against} (AC unknown: give ac: and I will remember it)."
    else:
        needed = f", needed {number(roll.needed)} against {against} {ac_words(strike, roll)}."
        words += about_ac(strike, needed, f" against {against}.")
    return words + (
        f" Then d{strike.stray_die.sides} **{strike.stray_die.face}**." if strike.stray_die else ""
    )


def best_ac_words(roll: AttackRoll) -> str:
    best = roll.best_ac_hit
    return "no AC" if best is None else "any AC" if best == EVERY_AC[0] else f"AC {number(best)} or worse"


def stray_acs(acs: Sequence[int]) -> str:
    if len(acs) == len(EVERY_AC):
        return "whatever the AC"
    if acs[0] == EVERY_AC[0]:
        return f"at AC {number(acs[-1])} or better"
    return f"at AC {number(acs[-1])}" + (f" to {number(acs[0])}" if len(acs) > 1 else "")


def damage_dice(wound: Wound) -> str:
    """Nothing for a plain d6, whose face is the damage."""
    roll, plus = wound.roll, wound.edge.plus
    if not roll.throws or (roll.expression.notation == "1d6" and wound.damage == roll.total and not plus):
        return ""
    return f"Damage {roll.expression.notation}: {working(roll)}{f' {signed(plus)} magic' if plus else ''}."


def harm_reasons(wounds: Iterable[Wound]) -> list[str]:
    reasons: dict[str, None] = {}
    for wound in wounds:
        edge, victim = wound.edge, wound.victim
        if (harm := edge.harm_to(victim)) == "protected":
            reasons[f"{name(victim)} has {PROTECTION}."] = None
        elif harm != "full" and victim.monster:
            weapons = (
                f"{edge.material.replace('normal', 'ordinary')} {'missiles' if edge.missile else 'weapons'}"
            )
            takes = {"none": "nothing", "no plus": "no plus"}.get(harm, f"{harm} damage")
            harms = victim.monster.missiles if edge.missile else victim.monster.melee
            useful = listed((material for material, its in harms.items() if its != "none"), "or")
            advice = f"; it takes {useful}" if harm == "none" and useful else ""
            reasons[f"The {victim.monster.name.lower()} suffers {takes} from {weapons}{advice}."] = None
    return list(reasons)
