"""One order being carried out."""

from collections.abc import Mapping

from rules.combat.fight import Board
from rules.dice.sources import Dice
from rules.state.access import Authority, User, Viewer
from rules.state.figure import Figure
from rules.state.table import Referee, Table, active_character


class OrderContext(Board):
    """The board, with who gave the order, their dice, and what came up along the way."""

    def __init__(self, table: Table, user: User, dice: Dice, picks: Mapping[str, str]) -> None:
        super().__init__(table)
        self.user = user
        self.dice = dice
        self.picks = picks
        self.may = Authority(user, table.referee)
        self.named: dict[int, Figure] = {}
        self.meant: dict[str, Figure] = {}  # by the folded word that was typed
        self.sketched: list[Figure] = []
        self.notes: list[str] = []

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.house_rules.hide, behind_the_screen=self.may.holds("run"))

    def known(self) -> list[Figure]:
        """The figures that this user has heard of."""
        if self.may.holds("run"):
            return list(self.figures.values())
        return [f for f in self.figures.values() if not f.secret or f.belongs_to(self.user.id)]

    def own_character(self) -> Figure | None:
        if character := active_character(self.figures.values(), self.user.id):
            self.named[character.id] = character
        return character

    def note(self, words: str) -> None:
        """Adds a plain remark to the reply. Everyone who sees the reply reads it, so it holds no hp or AC."""
        if words not in self.notes:
            self.notes.append(words)

    def take_the_seat(self) -> None:
        if not self.referee:
            self.referee = Referee(self.user.id, self.user.name)
            self.note(f"{self.user.name} is the referee until /encounter end.")
