"""The encounter's record, as one reader may know it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.render.message import Reply, plain
from bot.render.secrets import unveil
from bot.storage.records import LogEntry
from rules.state.access import Viewer
from rules.state.table import Table
from rules.text import counted

_LEAST_HIDDEN_FIRST = ("nothing", "hp", "hp-and-ac")


def log_reply(entries: Sequence[LogEntry], table: Table, reader: int, most_bytes: int) -> Reply:
    seated = bool(table.referee and table.referee.id == reader and not table.encounter.over)
    paragraphs = []
    for entry in entries:
        behind_the_screen = entry.referee == reader or (seated and entry.referee is not None)
        if not entry.secret or behind_the_screen or entry.author.id == reader:
            hide = max(entry.hide, table.house_rules.hide, key=_LEAST_HIDDEN_FIRST.index)
            paragraphs.append(_paragraph(entry, Viewer(hide, behind_the_screen)))
    if not paragraphs:
        return Reply("Nothing has happened in this encounter yet.", private=True)
    kept = []
    for paragraph in reversed(paragraphs):
        if (most_bytes := most_bytes - len(paragraph)) < 0:
            break
        kept.append(paragraph)
    part = f"the last {len(kept):,} of " * (len(kept) < len(paragraphs))
    text = f"**The encounter's record:** {part}{counted(len(paragraphs), 'entry', 'entries')}."
    return Reply(text, private=True, files={"log.txt": b"".join(reversed(kept))})


def _paragraph(entry: LogEntry, viewer: Viewer) -> bytes:
    marks = " (undone)" * entry.undone + " (secret)" * entry.secret
    when = datetime.fromtimestamp(entry.at, UTC)
    text = plain(unveil(entry.text, viewer))
    return f"{when:%Y-%m-%d %H:%M} UTC, {entry.author.name}{marks}\n{text}\n\n".encode()
