"""Reads dice notation as phones and old books write it."""

import re
from collections import deque
from dataclasses import replace
from functools import lru_cache

from rules import limits
from rules.dice.expression import Expression, Handful, Operation, Term
from rules.errors import Refusal
from rules.text import clean, quoted, straighten

_HANDFUL = r"""
    (?:(?P<count>\d+)\ ?)? d\ ?(?P<sides>\d+|%) (?P<explodes>!)?
        (?:\ ?(?P<select>k[hl]?|d[hl])(?P<selected>\d*)(?![a-wyz]))?
    | (?P<sixes>\d+)\ ?(?:dice|die)\b
"""
_OPERAND = r"[-+(\ ]*(?:\d|d\ ?[\d%])"
_TOKEN = re.compile(
    rf"\ ?(?:{_HANDFUL} | (?P<number>\d+) | (?P<sign>[-+*x×✕✖·/÷(](?={_OPERAND})|\)))",
    re.VERBOSE | re.IGNORECASE,
)
_BOOK_RANGE = re.compile(r"(\d+) ?(?:-|to) ?(\d+)", re.IGNORECASE)
_LABEL_START = re.compile(r"[,:;.]? (?![\d+*×/÷)!%^=]|[-x]$)(?:- )?|#", re.IGNORECASE)
_NOTATION_IN_LABEL = re.compile(r"\b\d*d[\d%]|(?:\+|(?<!\w)-) ?\d|^[-.]?\d", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_SIGNS = dict.fromkeys("*xX✕✖·", "×") | {"÷": "/"}
_REAL_DICE = (6, 4, 8, 10, 12, 20, 100)
_EXAMPLES = "Write dice like d20, 2d6+1, 4d6k3 or 2-7, with any words after them."


@lru_cache(maxsize=1024)
def parse(typed: str) -> Expression:
    limits.at_most(len(typed), limits.EXPRESSION, "characters of dice notation")
    text = _THOUSANDS.sub("", straighten(typed)).replace("\ufe0f", "").rstrip(".,")
    if (
        (book := _BOOK_RANGE.match(text))
        and int(book[1]) < int(book[2])
        and not _TOKEN.match(text, book.end())
    ):
        dice, _ = _read(_range_as_dice(_number(book[1]), _number(book[2])))
        return replace(dice, label=_label(text, book.end(), typed), book_range=f"{book[1]}-{book[2]}")
    expression, end = _read(text)
    return expression if end == len(text) else replace(expression, label=_label(text, end, typed))


def weapon_damage(typed: str) -> Expression:
    expression = parse(typed)
    limits.at_most(expression.dice, limits.WEAPON_DICE, "dice of damage for one hit")
    return expression


def _range_as_dice(low: int, high: int) -> str:
    """The dice that an old book means by 3-18, 2-7 or 30-300."""
    if low and low % 10 == 0 and high % low == 0 and high // low in _REAL_DICE:
        tens = 10 ** (len(str(low)) - len(str(low).rstrip("0")))
        return f"{low // tens}d{high // low}×{tens}"
    if low and high % low == 0 and high // low in _REAL_DICE:
        return f"{low}d{high // low}"
    fits = (
        (n, sides) for n in range(1, min(low, 4) + 1) for sides in _REAL_DICE if n * (sides - 1) == high - low
    )
    count, sides = next(fits, (1, high - low + 1))
    return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")


def _label(text: str, end: int, typed: str) -> str:
    rest = text[end:]
    if not rest:
        return ""
    start = _LABEL_START.match(rest)
    if not start or _NOTATION_IN_LABEL.search(label := rest[start.end() :].strip()):
        raise Refusal(f"I can't read {quoted(rest)} in {quoted(typed)}. {_EXAMPLES}")
    as_typed = clean(typed).rstrip(".,")[-len(label) :] if label else ""
    return as_typed if straighten(as_typed) == label else label


def _number(digits: str) -> int:
    if int(digits) > limits.NUMBER:
        raise Refusal(f"Numbers in a roll go up to {limits.NUMBER:,}.")
    return int(digits)


def _read(text: str) -> tuple[Expression, int]:
    """The expression at the start of the text, and where it ends."""
    tokens, end = [], 0
    while token := _TOKEN.match(text, end):
        tokens.append(token)
        end = token.end()
    reader = _Reader(text, tokens)
    term = reader.sum(depth=0)
    if reader.tokens:
        raise reader.confusion()
    limits.at_most(reader.dice, limits.DICE, "dice a roll")
    return Expression(term, "".join(reader.notation), "".join(reader.template), reader.dice), end


class _Reader:
    def __init__(self, text: str, tokens: list[re.Match[str]]) -> None:
        self.text = text
        self.tokens = deque(tokens)
        self.notation: list[str] = []
        self.template: list[str] = []
        self.dice = 0

    def confusion(self) -> Refusal:
        return Refusal(f"I can't read {quoted(self.text)} as dice. {_EXAMPLES}")

    def sum(self, depth: int) -> Term:
        term = self._product(depth)
        while sign := self._take("+-", " {} "):
            term = Operation(sign, term, self._product(depth))
        return term

    def _product(self, depth: int) -> Term:
        term = self._signed(depth)
        while sign := self._take("×/", " {} "):
            term = Operation(sign, term, right := self._signed(depth))
            if sign == "/" and right == 0:
                raise Refusal("That divides by zero. Change what follows the /.")
        return term

    def _signed(self, depth: int) -> Term:
        negative = False
        while sign := self._take("+-"):
            negative ^= sign == "-"
        term = self._operand(depth)
        return Operation("-", 0, term) if negative else term

    def _operand(self, depth: int) -> Term:
        if self._take("("):
            limits.at_most(depth + 1, limits.BRACKETS, "nested brackets")
            term = self.sum(depth + 1)
            if not self._take(")"):
                raise Refusal(f"A bracket in {quoted(self.text)} is not closed. {_EXAMPLES}")
            return term
        if not self.tokens or self.tokens[0]["sign"]:
            raise self.confusion()
        token = self.tokens.popleft()
        if token["number"]:
            self._write(str(number := _number(token["number"])), str(number))
            return number
        handful = _handful(token)
        self.dice += handful.count
        self._write(_written(handful), "{}")
        return handful

    def _take(self, signs: str, spacing: str = "{}") -> str | None:
        typed = self.tokens[0]["sign"] if self.tokens else None
        if not typed or (sign := _SIGNS.get(typed, typed)) not in signs:
            return None
        self.tokens.popleft()
        self._write(sign, spacing.format(sign))
        return sign

    def _write(self, notation: str, template: str) -> None:
        self.notation.append(notation)
        self.template.append(template)


def _handful(token: re.Match[str]) -> Handful:
    count = int(token["sixes"] or token["count"] or 1)
    sides = 100 if token["sides"] in ("%", "00") else int(token["sides"] or 6)
    limits.at_most(count, limits.DICE, "dice a roll")
    limits.at_most(sides, limits.SIDES, "sides a die")
    if not count or not sides:
        raise Refusal(f"{quoted(token[0])} has nothing to roll. It takes at least one die of one side.")
    if token["explodes"] and sides == 1:
        raise Refusal("An exploding d1 never ends. Give it more sides, or drop the !.")
    if not (select := (token["select"] or "").lower()):
        return Handful(count, sides, bool(token["explodes"]))
    selected = int(token["selected"] or 1)
    keep = selected if select[0] == "k" else count - selected
    if not 1 <= keep <= count:
        raise Refusal(f"{quoted(token[0])} has to keep from 1 to {count} of its dice.")
    return Handful(count, sides, bool(token["explodes"]), keep, keep_lowest=select in ("kl", "dh"))


def _written(handful: Handful) -> str:
    keep = "" if handful.keep is None else f"k{'l' if handful.keep_lowest else 'h'}{handful.keep}"
    return f"{handful.count}d{handful.sides}{'!' * handful.explodes}{keep}"
