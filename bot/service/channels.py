"""The tables in memory. SQLite is their backup, read when a channel is first used."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.storage.records import LogEntry, Place, Tracked
from bot.storage.store import Commit, Saved, Store
from rules.errors import Refusal
from rules.orders.sketches import without_sketches
from rules.state.change import Change, change_between
from rules.state.table import Table
from rules.state.threads import copy_for_a_thread

log = logging.getLogger(__name__)

SKETCH_LIFE = 12 * 3600
IDLE = 30 * 60


@dataclass(slots=True)
class Channel:
    """One channel. Whoever changes `saved` holds `lock`."""

    place: Place
    visited: float
    saved: Saved | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as an order finds it: not yet what is stored, if a thread is new or sketches have faded."""

    room: Channel
    saved: Saved
    table: Table
    remarks: tuple[str, ...] = ()


class Channels:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self.clock = clock
        self._rooms: dict[int, Channel] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    def room(self, place: Place) -> Channel:
        room = self._rooms.get(place.channel) or self._rooms.setdefault(place.channel, Channel(place, 0))
        room.visited = self.clock()
        return room

    async def glance(self, place: Place) -> Snapshot:
        """For those who only look, and so need not queue behind a write."""
        if (room := self.room(place)).saved:
            return await self.sit(room)
        async with room.lock:
            return await self.sit(room)

    async def sit(self, room: Channel) -> Snapshot:
        saved = room.saved = room.saved or await self._load(room.place.channel)
        if saved.used_at is None and room.place.parent:
            channel = await self.glance(Place(room.place.parent, room.place.guild))
            copy = copy_for_a_thread(channel.table)
            remark = "This thread starts with a copy of its channel's party and rules."
            return Snapshot(room, saved, copy, (remark,) * (copy != Table()))
        if saved.used_at and self.clock() - saved.used_at >= SKETCH_LIFE:
            table = without_sketches(saved.table)
            return Snapshot(
                room, saved, table, ("Old sketches went after 12 idle hours.",) * (table is not saved.table)
            )
        return Snapshot(room, saved, saved.table)

    async def commit(
        self,
        snapshot: Snapshot,
        table: Table,
        change: Change,
        entry: LogEntry,
        press: str | None,
        undoes: int | None,
    ) -> None:
        room, saved = snapshot.room, snapshot.saved
        if snapshot.table is not saved.table:
            change = change_between(saved.table, table)
        try:
            await self.store.run(
                self.store.commit, Commit(room.place, table, change, entry, saved.seq + 1, press, undoes)
            )
        except sqlite3.Error as error:
            room.saved = None  # whatever the disk now holds is the truth
            log.error("Could not save channel %s: %s", room.place.channel, error)
            raise Refusal(
                "I could not save that, so nothing happened. Try again, or tell whoever hosts the bot."
            ) from None
        room.saved = Saved(table, entry.at, saved.seq + 1, saved.tracked)

    async def track(self, room: Channel, tracked: Tracked) -> None:
        async with room.lock:
            await self.store.run(self.store.track, room.place.channel, tracked)
            if room.saved:
                room.saved.tracked = tracked

    async def forget(self, id: int) -> None:
        """Erases a channel and its threads, or a whole server."""
        rooms = [r for r in self._rooms.values() if id in (r.place.channel, r.place.parent, r.place.guild)]
        for room in rooms:
            async with room.lock:  # lets a change under way finish first
                self._rooms.pop(room.place.channel, None)
        await self.store.run(self.store.forget, id)

    def clear_idle(self) -> None:
        since = self.clock() - IDLE
        self._rooms = {
            id: room for id, room in self._rooms.items() if room.visited > since or room.lock.locked()
        }

    async def _load(self, channel: int) -> Saved:
        try:
            return await self.store.run(self.store.load, channel)
        except (ValueError, sqlite3.DatabaseError) as error:
            log.error("Cannot read the table of channel %s, and am leaving it as it is: %s", channel, error)
            raise Refusal(
                "This channel's saved table is damaged, so I am leaving it untouched. Ask whoever hosts the "
                "bot to restore a backup, or play in another channel."
            ) from None
