"""Tables and their records in SQLite. Every method runs on the one worker thread, through `run`."""

import asyncio
import json
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import NamedTuple, ParamSpec, TypeVar

from pydantic import TypeAdapter

from bot.storage.records import LogEntry, Place, Tracked, check_sound
from bot.storage.upgrades import upgraded_entry, upgraded_figure
from rules import limits
from rules.state.change import Change
from rules.state.figure import Figure
from rules.state.sheet import shared
from rules.state.table import Table

P = ParamSpec("P")
T = TypeVar("T")

QUESTION_LIFE = 24 * 3600
_TABLE = TypeAdapter(Table)
_FIGURE = TypeAdapter(Figure)
_ENTRY = TypeAdapter(LogEntry)
_TRACKED = TypeAdapter(Tracked)


@dataclass(slots=True)
class Saved:
    table: Table
    used_at: float | None = None  # None: nothing is stored yet
    seq: int = 0
    tracked: Tracked = field(default_factory=Tracked)


class Commit(NamedTuple):
    place: Place
    table: Table
    change: Change
    entry: LogEntry
    seq: int
    press: str | None
    undoes: int | None


class Undoable(NamedTuple):
    id: int
    author: int
    undone: bool


class AlreadyApplied(Exception):
    pass


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._worker = ThreadPoolExecutor(1, "store")

    async def run(self, method: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._worker.submit(method, *args, **kwargs))

    def close(self) -> None:
        self._worker.shutdown()

    def load(self, channel: int) -> Saved:
        """Raises ValueError for a damaged table."""
        row = self._db.execute(
            "SELECT head, used_at, tracker FROM tables WHERE channel = ?", [channel]
        ).fetchone()
        sheets = self._db.execute(
            "SELECT sheet FROM figures WHERE channel = ? ORDER BY id", [channel]
        ).fetchall()
        if not row and sheets:
            raise ValueError("figures with no table")
        if not row:
            return Saved(Table())
        figures = (_figure(sheet) for (sheet,) in sheets)
        table = replace(_TABLE.validate_json(row[0]), figures={figure.id: figure for figure in figures})
        check_sound(table)
        (seq,) = self._db.execute("SELECT max(seq) FROM entries WHERE channel = ?", [channel]).fetchone()
        return Saved(table, float(row[1]), seq or 0, _TRACKED.validate_json(row[2] or "{}"))

    def commit(self, commit: Commit) -> None:
        with self._db:
            self._write_entry(commit)
            self._write_table(commit)

    def _write_entry(self, commit: Commit) -> None:
        db, entry, channel, seq = self._db, commit.entry, commit.place.channel, commit.seq
        keys = (entry.id, channel, seq, entry.moment[0], entry.author.id, bool(entry.deed), commit.press)
        insert = "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?)"
        if not db.execute(insert, (*keys, _json(_ENTRY, entry))).rowcount:
            raise AlreadyApplied
        if commit.undoes:
            db.execute("UPDATE entries SET undone = 1 WHERE id = ?", [commit.undoes])
        if seq > limits.LOG:
            db.execute("DELETE FROM entries WHERE channel = ? AND seq <= ?", (channel, seq - limits.LOG))

    def _write_table(self, commit: Commit) -> None:
        db, place, table = self._db, commit.place, commit.table
        head = _json(_TABLE, Table({}, table.house_rules, table.referee, table.encounter, table.next_id))
        db.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, NULL) "
            "ON CONFLICT (channel) DO UPDATE SET used_at = excluded.used_at, head = excluded.head",
            (place.channel, place.guild, place.parent, commit.entry.at, head),
        )
        for before, after in commit.change.figures:
            if after:
                sheet = _json(_FIGURE, after)
                db.execute("REPLACE INTO figures VALUES (?, ?, ?)", (place.channel, after.id, sheet))
            elif before:
                db.execute("DELETE FROM figures WHERE channel = ? AND id = ?", (place.channel, before.id))

    def ask(self, place: Place, question: LogEntry) -> None:
        row = (question.id, place.channel, place.guild, place.parent, question.at, _json(_ENTRY, question))
        with self._db:
            self._db.execute("DELETE FROM questions WHERE asked_at < ?", [question.at - QUESTION_LIFE])
            self._db.execute("REPLACE INTO questions VALUES (?, ?, ?, ?, ?, ?)", row)

    def track(self, channel: int, tracked: Tracked) -> None:
        with self._db:
            self._db.execute(
                "UPDATE tables SET tracker = ? WHERE channel = ?", (_json(_TRACKED, tracked), channel)
            )

    def entry(self, channel: int, id: int) -> LogEntry | None:
        row = self._db.execute(
            "SELECT body, undone FROM entries WHERE id = :id AND channel = :channel "
            "UNION ALL SELECT body, 0 FROM questions WHERE id = :id AND channel = :channel",
            {"id": id, "channel": channel},
        ).fetchone()
        return _entry(*row) if row else None

    def pressed(self, channel: int, press: str) -> bool:
        query = "SELECT 1 FROM entries WHERE channel = ? AND press = ? AND NOT undone"
        return bool(self._db.execute(query, (channel, press)).fetchall())

    def undoable(self, channel: int) -> list[Undoable]:
        """Latest first."""
        query = (
            "SELECT id, author, undone FROM entries WHERE channel = ? AND undoable ORDER BY seq DESC LIMIT ?"
        )
        return [Undoable(*row) for row in self._db.execute(query, (channel, limits.UNDO))]

    def record(self, channel: int, encounter: int) -> list[LogEntry]:
        query = "SELECT body, undone FROM entries WHERE channel = ? AND encounter >= ? ORDER BY seq"
        return [_entry(*row) for row in self._db.execute(query, (channel, encounter))]

    def forget(self, id: int) -> None:
        """Erases a channel and its threads, or a whole server."""
        there = "? IN (channel, parent, guild)"
        with self._db:
            for rows in ("figures", "entries"):
                self._db.execute(
                    f"DELETE FROM {rows} WHERE channel IN (SELECT channel FROM tables WHERE {there})", [id]
                )
            for rows in ("questions", "tables"):
                self._db.execute(f"DELETE FROM {rows} WHERE {there}", [id])


def _json(adapter: TypeAdapter[T], value: T) -> str:
    return adapter.dump_json(value, exclude_defaults=True).decode()


def _entry(body: str, undone: int) -> LogEntry:
    return replace(_ENTRY.validate_python(upgraded_entry(json.loads(body))), undone=bool(undone))


def _figure(text: str) -> Figure:
    figure = _FIGURE.validate_python(upgraded_figure(json.loads(text)))
    return replace(figure, sheet=shared(figure.sheet))
