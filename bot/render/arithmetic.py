"""The dice behind a shot or a blow."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bot.render.dice import working
from bot.render.message import number, sentence, signed
from bot.render.phrases import name, the_kind
from bot.render.secrets import veil_for
from rules import limits
from rules.books.terms import Material
from rules.combat.damage import Wound
from rules.combat.events import Allowed, FantasyRoll, Ground, Strike
from rules.combat.to_hit import AttackRoll, Modifier
from rules.text import counted, listed

EVERY_AC = range(-limits.AC, limits.AC + 1)
_GROUNDS: dict[Ground, str] = {
    "hit dice": "{} hit dice against normal types",
    "fantastic target": "Against a fantastic type",
    "fantasy combat": "Fantasy Combat Table",
    "hero": "Hero against normal types",
    "superhero": "Superhero against normal types",
    "hero at the fantastic": "Hero against a fantastic type",
    "standing": "Standing still with a bow",
    "standing in melee": "In melee",
    "standing with no bow": "Not a bow",
    "standing and fantastic": "Only normal types gain by standing still",
}


def why_so_many(allowed: Allowed) -> list[str]:
    (count, ground, _), noun = allowed.allowance, "shot" if allowed.missiles else "blow"
    reasons = []
    if allowed.asked and allowed.asked > count:
        reasons.append(f"{counted(allowed.asked, noun)} as asked, where the rules allow {count}.")
    elif ground and not allowed.asked:
        reasons.append(
            f"{_GROUNDS[ground].format(allowed.attacker.profile.hit_dice)}: {counted(count, noun)}."
        )
    return [*reasons, "Each rolls as a normal man's."] if allowed.as_a_man else reasons


def modifier_words(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {signed(modifier.amount)} {modifier.name}" for modifier in modifiers)


def about_ac(strike: Strike, seen: str, unseen: str = "") -> str:
    """An AC that the player gave is no secret from them."""
    return seen if strike.ac_given else veil_for(strike.against, "ac", seen, unseen)


def ac_words(strike: Strike, roll: AttackRoll) -> str:
    return f"(AC {number(roll.ac or 0)}{' as given' if strike.ac_given else ''})"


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
    words += f"d20 **{roll.natural}**{' (entered)' if roll.entered else ''}"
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
    roll, plus = wound.roll, wound.source.plus
    if not roll.throws or (roll.expression.notation == "1d6" and wound.damage == roll.total and not plus):
        return ""
    return f"Damage {roll.expression.notation}: {working(roll)}{f' {signed(plus)} magic' if plus else ''}."


def harm_reasons(wounds: Iterable[Wound]) -> list[str]:
    reasons: dict[str, None] = {}
    for wound in wounds:
        source, victim = wound.source, wound.victim
        if (harm := source.harm_to(victim)) == "protected":
            reasons[f"{name(victim)} has protection from normal missiles."] = None
        elif harm != "full" and victim.sheet.kind:
            material, traits = source.material.replace("normal", "ordinary"), victim.sheet.traits
            weapons, harms = ("missiles", traits.missiles) if source.missile else ("weapons", traits.melee)
            takes = {"none": "nothing", "no plus": "no plus"}.get(harm, f"{harm} damage")
            useful = listed((its for its in get_args(Material) if harms.of(its) != "none"), "or")
            advice = f"; it takes {useful}" if harm == "none" and useful else ""
            reasons[f"{sentence(the_kind(victim))} suffers {takes} from {material} {weapons}{advice}."] = None
    return list(reasons)
