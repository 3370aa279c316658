"""A whole party, in from a file or out to one."""

from dataclasses import dataclass, replace

from rules import limits
from rules.books.conditions import Effect
from rules.books.monsters import BESTIARY
from rules.errors import Refusal
from rules.orders.actors import monster_fields
from rules.orders.arrivals import holder_of, new_character, seat_figure, written_up
from rules.orders.base import Order
from rules.orders.context import OrderContext
from rules.orders.fields import Sheet
from rules.state.figure import NOBODY, Figure, Player
from rules.text import fold, listed


@dataclass(frozen=True, slots=True)
class Member:
    """One row of a party file."""

    row: int
    name: str
    sheet: Sheet
    kind: str | None = None
    player_name: str | None = None  # None: the file has no such column
    effects: tuple[Effect, ...] = ()
    active: bool = False
    down: bool = False


@dataclass(frozen=True, slots=True)
class Imported:
    added: list[Figure]
    replaced: list[Figure]


@dataclass(frozen=True, slots=True)
class Party:
    figures: list[Figure]


class ImportParty(Order):
    members: tuple[Member, ...]

    def resolve(self, scene: OrderContext) -> Imported:
        limits.at_most(len(self.members), limits.FIGURES, "figures a table")
        players = {fold(f.player.name): f.player for f in scene.known() if f.player}
        players[fold(scene.user.name)] = scene.user.player
        imported = Imported([], [])
        for member in self.members:
            try:
                holder = holder_of(scene, member.name)
                figure = _bring_in(scene, member, holder, players)
            except Refusal as refusal:
                raise Refusal(f"Row {member.row} ({member.name}): {refusal} Nothing was imported.") from None
            (imported.replaced if holder and not holder.is_sketch else imported.added).append(figure)
        if unknown := [name for m in self.members if (name := m.player_name) and fold(name) not in players]:
            strangers = listed(dict.fromkeys(unknown), most=8)
            scene.note(f"Not known at this table: {strangers}. /figure edit with player: hands them theirs.")
        return imported


def _bring_in(
    scene: OrderContext, member: Member, holder: Figure | None, players: dict[str, Player]
) -> Figure:
    sheet = member.sheet
    if holder:
        scene.may.to_change(holder)
        if holder.side == "foes":
            raise Refusal("A foe has that name. Choose another.")
    if sheet.character_class or not (member.kind or sheet.hd):
        blank = replace(new_character(member.name), kind=member.kind)
    else:
        if not holder:
            scene.may.to_run("bring in hirelings")
        fields = monster_fields(BESTIARY[member.kind]) if member.kind else {"ac": 9}
        blank = Figure(NOBODY, member.name, "party", **fields)
    owner: Player | None
    if member.player_name is None:
        owner = holder.player if holder and holder.player else scene.user.player
    else:
        owner = players.get(fold(member.player_name))
    figure = written_up(scene, replace(blank, player=owner, effects=member.effects), sheet)
    chosen = any(f.active and f.player == figure.player and f is not holder for f in scene.figures.values())
    figure = replace(figure, active=member.active and not chosen, down=figure.down or member.down)
    return seat_figure(scene, figure, holder and scene.update(holder, effects=()))


class ExportParty(Order):
    nature = "look"

    @property
    def private(self) -> bool:
        return True

    def resolve(self, scene: OrderContext) -> Party:
        party = [figure for figure in scene.known() if figure.side == "party" and not figure.is_sketch]
        if not party:
            raise Refusal("There is no party to export yet. Start one with /character add.")
        return Party(party)
