"""Figures made from nothing but a name."""

from collections.abc import Iterable
from typing import Any

from rules.bestiary import Monster, monster_called
from rules.board import Board
from rules.figure import NOBODY, Figure
from rules.names import numbered, stem
from rules.naming import Stranger
from rules.scene import Scene
from rules.table import Table
from rules.terms import Side
from rules.text import fold


def monster_fields(monster: Monster) -> dict[str, Any]:
    fields = ("ac", "hd", "damage", "size", "race")
    return {"kind": monster.name} | {field: getattr(monster, field) for field in fields}


def likely_side(one: Figure | Stranger, otherwise: Side) -> Side:
    if isinstance(one, Figure):
        return one.side
    monster = monster_called(stem(one.name))
    return "foes" if monster and not monster.race else otherwise


def sketch_in(scene: Scene, found: Iterable[Figure | Stranger], side: Side | None = None) -> list[Figure]:
    """The figures, with a sketch for each stranger. Given no side, only monsters are taken for foes."""
    return [
        scene.now(one)
        if isinstance(one, Figure)
        else _sketch(scene, one.name, side or likely_side(one, "party"))
        for one in found
    ]


def _sketch(scene: Scene, name: str, side: Side) -> Figure:
    base, number = numbered(name)
    if monster := monster_called(base):
        name = monster.name if number is None else f"{monster.name} {number}"
    if twin := next((figure for figure in scene.figures.values() if fold(figure.name) == fold(name)), None):
        return twin
    sketch = scene.add(Figure(NOBODY, name, side, **(monster_fields(monster) if monster else {})))
    scene.sketched.append(sketch)
    scene.named[sketch.id] = sketch
    return sketch


def clear_sketches(board: Board) -> list[Figure]:
    sketches = [figure for figure in board.figures.values() if figure.is_sketch]
    for sketch in sketches:
        board.remove(sketch)
    return sketches


def without_sketches(table: Table) -> Table:
    board = Board(table)
    return board.table() if clear_sketches(board) else table
