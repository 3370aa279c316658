"""What a button press does. A stale or doubled one does nothing."""

from bot.entry import Entry, Offer
from bot.render.reply import Reply
from bot.turn import Turn
from bot.undoing import undo
from rules.authority import Authority, User
from rules.orders.order import read_order
from rules.orders.undo import Replay
from rules.refusal import Refusal
from rules.table import Table


def check_offer(entry: Entry, offer: Offer, table: Table, user: User) -> None:
    if offer.referee_only:
        Authority(user, table.referee).to_run(f"press “{offer.label}”")
    if offer.kind == "answer" and user.id != entry.author.id:
        raise Refusal(f"That question is for {entry.author.name}.")
    if entry.undone and offer.kind not in ("again", "undo"):
        raise Refusal("That was undone, and its buttons went with it.")
    now = table.encounter.moment
    if offer.lasts != "always" and entry.moment[:2] != now[:2]:
        raise Refusal("That button belongs to a fight that is over. Type the command afresh.")
    if offer.lasts == "round" and entry.moment != now:
        raise Refusal("That button belongs to another round. Use the latest ones.")
    if not all(id in table.figures for id in offer.figures):
        raise Refusal("Someone in that has left the table. Type the command afresh.")


async def press(turn: Turn, entry: Entry, place: int) -> Reply:
    offer, store = entry.offers[place], turn.tables.store
    if offer.order is None:
        return await undo(turn, entry.id)
    key = f"{entry.id}:" + {"again": f"again:{turn.user.id}", "once": str(place)}.get(offer.kind, offer.kind)
    if await store.run(store.pressed, turn.sitting.room.place.channel, key):
        raise Refusal("That button has been pressed already. Use the one on the newest reply.")
    order = read_order(offer.order)
    if offer.kind == "instead" and entry.deed:
        return await turn.play(Replay(deed=entry.deed, amended=order), key, entry.tape)
    reply = await turn.play(order, key)
    if offer.kind == "in the channel":
        reply.buttons.clear()  # they would be pressed in the thread, where the change is not
    return reply
