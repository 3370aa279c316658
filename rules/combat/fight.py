"""A table being changed."""

from dataclasses import replace
from typing import Any

from rules import limits
from rules.errors import Refusal
from rules.state.figure import NOBODY, Figure
from rules.state.table import Table


class Board:
    """A working copy of a table, which keeps engagements mutual and the fallen out of them."""

    def __init__(self, table: Table) -> None:
        self.figures = dict(table.figures)
        self.house_rules = table.house_rules
        self.referee = table.referee
        self.encounter = table.encounter
        self.next_id = table.next_id

    def table(self) -> Table:
        return Table(self.figures, self.house_rules, self.referee, self.encounter, self.next_id)

    def now(self, figure: Figure) -> Figure:
        return self.figures.get(figure.id, figure)

    def opponents(self, figure: Figure) -> list[Figure]:
        return [self.figures[other] for other in self.now(figure).engaged]

    def add(self, figure: Figure) -> Figure:
        if len(self.figures) >= limits.FIGURES:
            raise Refusal(f"The limit is {limits.FIGURES} figures a table. Make room with /figure remove.")
        if figure.side == "foes":
            self.open_encounter()
        added = self.figures[self.next_id] = replace(figure, id=self.next_id)
        self.next_id += 1
        return added

    def update(self, figure: Figure, **fields: Any) -> Figure:
        before = self.now(figure)
        after = replace(before, **fields)
        if after.id == NOBODY:
            return after
        self.figures[after.id] = after
        if after.engaged and (not after.fighting or after.side != before.side):
            self.withdraw(after)
        return self.figures[after.id]

    def remove(self, figure: Figure) -> None:
        self.withdraw(figure)
        del self.figures[figure.id]

    def engage(self, one: Figure, other: Figure) -> None:
        for figure, opponent in ((self.now(one), other), (self.now(other), one)):
            if opponent.id not in figure.engaged:
                self.update(figure, engaged=(*figure.engaged, opponent.id), secret=False)

    def disengage(self, one: Figure, other: Figure) -> None:
        for figure, opponent in ((self.now(one), other), (self.now(other), one)):
            rest = tuple(engaged for engaged in figure.engaged if engaged != opponent.id)
            self.figures[figure.id] = replace(figure, engaged=rest)

    def withdraw(self, figure: Figure) -> None:
        for opponent in self.opponents(figure):
            self.disengage(figure, opponent)

    def hurt(self, figure: Figure, damage: int) -> Figure:
        figure = self.now(figure)
        if not damage:
            return figure
        if figure.hp is None:
            return self.update(figure, tally=figure.tally + damage)
        hp = max(0, figure.hp - damage)
        wounded_in = self.encounter.round if figure.wounded_in is None else figure.wounded_in
        return self.update(figure, hp=hp, down=figure.down or hp == 0, wounded_in=wounded_in)

    def heal(self, figure: Figure, amount: int) -> Figure:
        figure = self.now(figure)
        if figure.hp is None or figure.max_hp is None:
            return self.update(figure, tally=max(0, figure.tally - amount), down=False)
        return self.update(figure, hp=min(figure.max_hp, figure.hp + amount), down=False)

    def slay(self, figure: Figure) -> Figure:
        return self.update(self.hurt(figure, self.now(figure).hp or 0), down=True)

    def act(self, figure: Figure) -> None:
        figure = self.now(figure)
        if figure.secret or figure.acted_in != self.encounter.round:
            self.update(figure, secret=False, acted_in=self.encounter.round)

    def open_encounter(self) -> None:
        """After `/encounter end`, the first sign of a new fight begins the next encounter."""
        if self.encounter.over:
            self.encounter = replace(self.encounter, number=self.encounter.number + 1, over=False)
