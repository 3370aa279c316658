"""Plain rolls, and the working of any roll."""

from bot.render.describe import describe
from bot.render.message import escape, number
from rules.dice.expression import Roll, Throw
from rules.orders.checks import Rolled


def _faces(throw: Throw) -> str:
    if not throw.dropped:
        return str(throw.faces)
    kept = [face for place, face in enumerate(throw.faces) if place not in throw.dropped]
    dropped = ", ".join(str(throw.faces[place]) for place in sorted(throw.dropped))
    return f"{str(kept)[:-1]}; dropped {dropped}]"


def working(roll: Roll) -> str:
    """`[3, 5] + 1`."""
    return roll.expression.template.format(*map(_faces, roll.throws))


@describe.register
def rolled(facts: Rolled) -> list[str]:
    expression = facts.rolls[0].expression
    dice = (
        f"{expression.book_range} as {expression.notation}" if expression.book_range else expression.notation
    )
    label = f": {escape(expression.label)}" if expression.label else ""
    roller = escape(facts.roller)
    if len(facts.rolls) == 1:
        return [
            f"**{roller} rolls {number(facts.rolls[0].total)}**{label}",
            f"{dice}: {working(facts.rolls[0])}",
        ]
    return [
        f"**{roller} rolls {dice}, {len(facts.rolls)} times**{label}",
        f"**{', '.join(number(roll.total) for roll in facts.rolls)}**",
        " · ".join(map(working, facts.rolls)),
    ]
