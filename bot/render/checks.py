"""Saves, morale, reaction, surprise and turning."""

from bot.render.describe import describe
from bot.render.message import number, sentence, signed
from bot.render.phrases import name, names, verb
from rules.combat.checks import Checked, Surprised, Turning
from rules.combat.events import SaveRolled
from rules.names import plural
from rules.orders.checks import Saves

_CELLS = {"T": "are turned outright", "D": "are destroyed outright", "N": "are beyond this cleric"}


def _plus(rolled: int, modifier: int) -> str:
    return f" {signed(modifier)} = {number(rolled + modifier)}" if modifier else ""


def _two_dice(faces: tuple[int, int]) -> str:
    return f"2d6 **{sum(faces)}** {list(faces)}"


@describe.register
def saves(facts: Saves) -> list[str]:
    def face(throw: SaveRolled) -> str:
        return f"**{throw.natural}**{' (entered)' * throw.entered}{_plus(throw.natural, facts.modifier)}"

    if len(facts.throws) == 1:
        throw = facts.throws[0]
        result = "saves" if throw.saved else "fails to save"
        return [
            f"**{name(throw.figure)} {result} against {facts.against}.**",
            f"d20 {face(throw)}, needed {throw.needed}.",
        ]
    saved, failed = (
        [throw.figure for throw in facts.throws if throw.saved == result] for result in (True, False)
    )
    lines = [f"**{len(saved)} of {len(facts.throws)} save against {facts.against}.**"]
    lines += [
        f"{title}: {names(who, most=None)}." for title, who in (("Saved", saved), ("Failed", failed)) if who
    ]
    for needed in dict.fromkeys(throw.needed for throw in facts.throws):
        throws = (f"{name(throw.figure)} {face(throw)}" for throw in facts.throws if throw.needed == needed)
        lines.append(f"Needing {needed}: {', '.join(throws)}")
    return lines


@describe.register
def checked(facts: Checked) -> list[str]:
    whose = f" of {names(facts.who)}" if facts.who else ""
    return [
        f"**{facts.check}{whose}: {facts.result}.**",
        f"{_two_dice(facts.faces)}{_plus(sum(facts.faces), facts.modifier)}.",
    ]


@describe.register
def surprised(facts: Surprised) -> list[str]:
    dice = ", ".join(
        f"{side} d6 **{face}**{_plus(face, facts.modifier)}" for side, face in facts.faces.items()
    )
    outcome = {
        (): "**No surprise.**",
        ("party",): "**The party is surprised.** The next round is the foes' alone.",
        ("foes",): "**The foes are surprised.** The next round is the party's alone.",
        ("party", "foes"): "**Both sides are surprised,** so neither gains a round.",
    }
    return [outcome[facts.sides], f"{sentence(dice)}; surprised on 1-2."]


@describe.register
def turning(facts: Turning) -> list[str]:
    deeds = [
        f"{does} {names(who)}"
        for does, who in (("turns", facts.turned), ("destroys", facts.destroyed))
        if who
    ]
    cells = (
        f"{plural(kind.lower())} {_CELLS.get(cell, f'are turned on {cell} or more')}"
        for kind, cell in facts.cells.items()
    )
    dice = [f"At level {facts.cleric.sheet.level}, {', '.join(cells)}."]
    if facts.faces:
        dice.append(f"Rolled {_two_dice(facts.faces)}.")
    if facts.how_many:
        dice.append(f"How many: {_two_dice(facts.how_many)}.")
    fled = f" {verb(facts.turned, 'It has', 'They have')} fled." if facts.turned else ""
    return [f"**{name(facts.cleric)} {' and '.join(deeds) or 'fails to turn them'}.**{fled}", " ".join(dice)]
