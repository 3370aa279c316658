"""Discord's markdown. discord.py's `escape_markdown` lets links, lists and mentions through."""

import re
from collections.abc import Iterator

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|^[-+#>]|:(?=//|\w+:)|@(?=everyone|here)")
_LIST_NUMBER = re.compile(r"^(\d+)\.")
_MARKS = re.compile(r"\\(.)|(\*\*)|```\n?|\n```|^-# |`", re.MULTILINE)


def escape(text: str) -> str:
    """Users' text, to be shown as typed."""
    escaped = _SPECIAL.sub(r"\\\g<0>", text)
    return _LIST_NUMBER.sub(r"\1\\.", escaped) if escaped[:1].isdigit() else escaped


def spans(markdown: str) -> Iterator[tuple[str, bool]]:
    """The text of one of our own messages, piece by piece, and whether each piece is bold."""
    bold, start = False, 0
    for mark in _MARKS.finditer(markdown):
        yield markdown[start : mark.start()] + (mark[1] or ""), bold
        bold, start = bold != bool(mark[2]), mark.end()
    yield markdown[start:], bold


def plain(markdown: str) -> str:
    return "".join(text for text, _ in spans(markdown))


def signed(amount: int) -> str:
    return f"{'+' if amount > 0 else '−'} {abs(amount)}"


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
