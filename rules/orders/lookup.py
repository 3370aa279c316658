"""Which figures a player means."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules import limits
from rules.books.monsters import monster_called
from rules.errors import Refusal
from rules.names import GROUP_WORDS, figure_name, resembles, runs, stem
from rules.orders.context import OrderContext
from rules.orders.name_lists import group_called, name_range, split_names
from rules.state.figure import Figure
from rules.text import fold, listed, quoted

NEW_FIGURE = ""
"""The answer to a question that means none of its candidates."""

Test = Callable[[Figure], bool]


class Question(Refusal):
    """A name that could mean several figures. The order's `picks` takes the answer."""

    def __init__(self, asking: str, word: str, candidates: Sequence[Figure], new: str | None = None) -> None:
        super().__init__(asking)
        self.key = fold(word)
        self.candidates = candidates
        self.new = new


@dataclass(frozen=True, slots=True)
class Stranger:
    """A name that is not on the table yet."""

    name: str


def fighting(figure: Figure) -> bool:
    return figure.fighting


def anyone(figure: Figure) -> bool:
    return True


class FigureLookup:
    """Reads one option. Groups hold only those who `fit`; `near` and `narrow` tell one orc from the rest."""

    def __init__(
        self, scene: OrderContext, fit: Test = fighting, near: Iterable[Figure] = (), narrow: bool = True
    ) -> None:
        self._scene = scene
        self._fit = fit
        self._near = {figure.id for figure in near}
        self._narrow = narrow
        self._strangers_welcome = False
        self.grouped: set[int] = set()

    @cached_property
    def _by_key(self) -> dict[str, Figure]:
        return {fold(figure.name): figure for figure in self._scene.known()}

    def figures(self, text: str) -> list[Figure]:
        return known(self._read(text))

    def figures_or_strangers(self, text: str) -> list[Figure | Stranger]:
        self._strangers_welcome = self._scene.referee is None
        return self._read(text)

    def figure(self, text: str) -> Figure:
        return known([self._only(text, self._read(text))])[0]

    def figure_or_stranger(self, text: str) -> Figure | Stranger:
        return self._only(text, self.figures_or_strangers(text))

    def _only(self, text: str, found: list[Figure | Stranger]) -> Figure | Stranger:
        if len(found) == 1:
            return found[0]
        if len(known(found)) < len(found):
            raise Refusal(f"{quoted(text)} is several figures. Name just one here.")
        raise Question(f"This takes one figure. Which of {quoted(text)}?", text, known(found))

    def _read(self, text: str) -> list[Figure | Stranger]:
        limits.at_most(len(text), limits.NAME_LIST, "characters a list of names")
        words = [text] if fold(text) in self._scene.picks else split_names(text, self._by_key)
        if not words:
            raise Refusal("That name is blank. Type a figure's name, or pick one from the list.")
        found: dict[int | str, Figure | Stranger] = {}
        for word in words:
            for one in self._word(word):
                found.setdefault(one.id if isinstance(one, Figure) else fold(one.name), one)
            limits.at_most(len(found), limits.FIGURES, "figures a table")
        self._scene.named.update((figure.id, figure) for figure in known(found.values()))
        return list(found.values())

    def _word(self, word: str) -> Sequence[Figure | Stranger]:
        key = fold(word)
        if (pick := self._scene.picks.get(key)) is not None:
            return [self._by_key.get(fold(pick)) or self._stranger(pick or word)]
        if figure := self._by_key.get(key):
            return [figure]
        if names := name_range(word):
            return self._range(word, names)
        if key in GROUP_WORDS:
            return self._group(word, group_called(word, self._by_key.values(), self._scene.user.id))
        if members := group_called(word, self._by_key.values(), self._scene.user.id):
            return self._group(word, members)
        if candidates := self._beginning(key):
            self._scene.meant[key] = figure = self._choose(word, candidates)
            return [figure]
        if pieces := self._spaced(word):
            return [one for piece in pieces for one in self._word(piece)]
        return [self._unheard_of(word)]

    def _range(self, word: str, names: list[str]) -> Sequence[Figure | Stranger]:
        keys = [fold(name) for name in names]
        present = [self._by_key[key] for key in keys if key in self._by_key]
        if not present or (self._strangers_welcome and all(figure.is_sketch for figure in present)):
            found = [self._by_key.get(fold(name)) or self._stranger(name) for name in names]
            if fit := [one for one in found if isinstance(one, Stranger) or self._fit(one)]:
                return fit
        return self._group(word, present)

    def _group(self, word: str, members: list[Figure]) -> list[Figure]:
        if not members:
            raise Refusal(f"{quoted(word)} names nobody here. {self._who_is_here()}")
        if not (fit := [member for member in members if self._fit(member)]):
            raise Refusal(f"Everyone in {quoted(word)} is down or out of the fight. Name someone else.")
        # A group must not give away an ambush that the referee has not sprung.
        chosen = [member for member in fit if not member.secret] or fit
        self.grouped.update(member.id for member in chosen)
        return chosen

    def _beginning(self, key: str) -> list[Figure]:
        """`orc 1` begins `Orc 1 (chief)`, but not `Orc 10`."""
        cut = len(key)
        return [
            figure
            for name, figure in self._by_key.items()
            if name.startswith(key) and not (key[-1].isdigit() and name[cut : cut + 1].isdigit())
        ]

    def _choose(self, word: str, candidates: list[Figure]) -> Figure:
        if self._narrow and len({stem(figure.name) for figure in candidates}) == 1:
            tests: list[Test] = [
                lambda figure: not figure.down,
                lambda figure: not self._near.isdisjoint(figure.engaged),
                self._fit,
            ]
            for test in tests:
                candidates = [figure for figure in candidates if test(figure)] or candidates
        if len(candidates) > 1:
            raise Question(f"Which {quoted(word)}?", word, candidates)
        return candidates[0]

    def _spaced(self, word: str) -> list[str] | None:
        """`Kaytar orc 2` as two names, if it reads only one way."""
        words = word.split()
        readings: list[list[list[str]]] = [[[]]]
        for end in range(1, len(words) + 1):
            pieces = ((start, " ".join(words[start:end])) for start in range(max(0, end - 8), end))
            longer = [
                [*r, p] for start, p in pieces if readings[start] and self._means(p) for r in readings[start]
            ]
            readings.append(longer[:2])
        if len(readings[-1]) > 1:
            raise Refusal(f"{quoted(word)} can be read more than one way. Put commas between the names.")
        return next((reading for reading in readings[-1] if len(reading) > 1), None)

    def _means(self, piece: str) -> bool:
        key = fold(piece)
        if not key or key in self._by_key or key in GROUP_WORDS:
            return bool(key)
        if names := name_range(piece):
            return fold(names[0]) in self._by_key
        return bool(self._beginning(key) or group_called(piece, self._by_key.values(), self._scene.user.id))

    def _unheard_of(self, word: str) -> Stranger:
        limits.at_most(len(word), limits.NAME, "characters a name")
        if self._strangers_welcome and monster_called(stem(word)):
            return self._stranger(word)
        if close := [figure for figure in self._by_key.values() if resembles(word, figure.name)]:
            names = listed(runs(figure.name for figure in close), "or", most=5)
            new = word if self._strangers_welcome else None
            raise Question(f"Nobody here is called {quoted(word)}. Did you mean {names}?", word, close, new)
        return self._stranger(word)

    def _stranger(self, word: str) -> Stranger:
        if not self._strangers_welcome:
            raise Refusal(f"Nobody here is called {quoted(word)}. {self._who_is_here()}")
        return Stranger(figure_name(re.sub(r"\s*#\s*(?=\d+$)", " ", word)))

    def _who_is_here(self) -> str:
        here = listed(runs(figure.name for figure in self._by_key.values()), most=12)
        adding = "/character add or /spawn brings in someone new."
        return f"On the table: {here}. {adding}" if here else f"The table is empty: {adding}"


def known(found: Iterable[Figure | Stranger]) -> list[Figure]:
    return [one for one in found if isinstance(one, Figure)]
