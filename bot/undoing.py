"""Finds what `/undo` and the Undo button take back."""

from bot.render.reply import Reply
from bot.turn import Turn
from rules import limits
from rules.orders.undo import TakeBack
from rules.refusal import Refusal


async def undo(turn: Turn, entry_id: int | None = None) -> Reply:
    store, table, channel = turn.tables.store, turn.sitting.table, turn.sitting.room.place.channel
    reach = await store.run(store.undoable, channel)
    if entry_id is None:
        referees = bool(table.referee and table.referee.id == turn.user.id)
        found = next((e for e in reach if not e.undone and (referees or e.author == turn.user.id)), None)
    else:
        found = next((e for e in reach if e.id == entry_id), None)
    entry = await store.run(store.entry, channel, found.id) if found else None
    if not entry or not entry.deed:
        what = "That is too far back" if entry_id else "You have nothing to undo"
        raise Refusal(f"{what}: undo reaches the table's last {limits.UNDO} changes, and no plain rolls.")
    if entry.undone:
        raise Refusal("That is already undone.")
    if entry.moment[:2] != table.encounter.moment[:2]:
        raise Refusal(
            "That belongs to a fight that is over, so it stands. /heal and /figure edit put things right."
        )
    return await turn.play(TakeBack(deed=entry.deed), undoes=entry)
