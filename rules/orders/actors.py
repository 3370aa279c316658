"""Who acts and against whom: the checks that every fighting order shares."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.books.monsters import Monster, monster_called
from rules.books.terms import CharacterClass, Side, opposite
from rules.combat.fight import Board
from rules.errors import Refusal
from rules.names import numbered, runs, stem
from rules.orders.context import OrderContext
from rules.orders.lookup import Stranger, known
from rules.state.figure import NOBODY, Figure
from rules.state.table import Table
from rules.text import fold, listed


def acting_side(actors: Sequence[Figure | Stranger], targets: Sequence[Figure | Stranger]) -> Side:
    """Anyone on the table settles it. Otherwise a new target is a foe, unless a monster is attacking."""
    if sure := known(actors):
        return sure[0].side
    if sure := known(targets):
        return opposite(sure[0].side)
    if targets and likely_side(targets[0], "party") == "foes":
        return "party"
    return likely_side(actors[0], "party") if actors else "party"


def unnamed_actor(scene: OrderContext, side: Side) -> Figure:
    return Figure(NOBODY, scene.user.name, side, hd="1", race="human")


def at_level(
    scene: OrderContext, actor: Figure, level: int | None, calling: CharacterClass = "fighter"
) -> Figure:
    if level is None:
        return actor
    if not actor.is_sketch:
        raise Refusal(f"{actor.name} has a sheet, so leave out level:. /figure edit changes the sheet.")
    return scene.update(actor, character_class=calling, level=level, race=actor.race or "human", hd=None)


def check_able(scene: OrderContext, actor: Figure) -> None:
    if actor.id != NOBODY:
        scene.may.to_act_for(actor)
    if actor.down:
        raise Refusal(f"{actor.name} is down and cannot act. /heal brings them back.")


def ready(scene: OrderContext, actors: Sequence[Figure]) -> None:
    """Checks that they can act for this user, and marks them as having done so."""
    for actor in actors:
        check_able(scene, actor)
        if actor.out:
            scene.note(f"{actor.name} acts though marked {actor.out}.")
    if again := [actor for actor in actors if actor.acted_in == scene.encounter.round > 0]:
        scene.note(f"{names(again)} already acted this round.")
    if early := [actor for actor in actors if scene.encounter.alone == opposite(actor.side)]:
        scene.note(f"{names(early)} acted while surprised.")
    for actor in actors:
        scene.act(actor)


def opposed(actors: Iterable[Figure], targets: Sequence[Figure]) -> list[Figure]:
    """The targets that are standing, all of whom must be on the other side."""
    sides = {target.side: target for target in reversed(targets)}
    for actor in actors:
        if target := sides.get(actor.side):
            who = f"{actor.name} cannot fight {'themselves' if actor.id == target.id else target.name}"
            raise Refusal(
                f"{who}: both are on the side “{actor.side}”. "
                "Name an enemy, or change side: with /figure edit."
            )
    standing = [target for target in targets if not target.down]
    if targets and not standing:
        raise Refusal(
            f"{names(targets)} {'is' if len(targets) == 1 else 'are'} already down. Choose another target."
        )
    return standing


def in_the_fight(figures: Iterable[Figure]) -> None:
    for figure in figures:
        if not figure.fighting:
            way_back = "/heal" if figure.down else "/effect remove"
            state = "down" if figure.down else figure.out
            raise Refusal(
                f"{figure.name} is {state}, and so in no melee. Leave them out, or use {way_back} first."
            )


def give_ac(scene: OrderContext, targets: Sequence[Figure], ac: int | None) -> dict[int, int]:
    """A sketch remembers it. For the rest it holds for this command, and is returned by id."""
    if ac is None:
        return {}
    for target in targets:
        if target.is_sketch:
            scene.update(target, ac=ac)
    return {target.id: ac for target in targets if not target.is_sketch}


def note_unknown_hit_dice(scene: OrderContext, figures: Iterable[Figure]) -> None:
    if unknown := [figure for figure in figures if figure.hit_dice is None]:
        scene.note(f"Hit dice unknown for {names(unknown)}: taken as a medium normal type.")


def names(figures: Iterable[Figure], most: int = 8) -> str:
    return listed(runs(figure.name for figure in figures), most=most)


def monster_fields(monster: Monster) -> dict[str, Any]:
    fields = ("ac", "hd", "damage", "size", "race")
    return {"kind": monster.name} | {field: getattr(monster, field) for field in fields}


def likely_side(one: Figure | Stranger, otherwise: Side) -> Side:
    if isinstance(one, Figure):
        return one.side
    monster = monster_called(stem(one.name))
    return "foes" if monster and not monster.race else otherwise


def sketch_in(
    scene: OrderContext, found: Iterable[Figure | Stranger], side: Side | None = None
) -> list[Figure]:
    """The figures, with a sketch for each stranger. Given no side, only monsters are taken for foes."""
    return [
        scene.now(one)
        if isinstance(one, Figure)
        else _sketch(scene, one.name, side or likely_side(one, "party"))
        for one in found
    ]


def _sketch(scene: OrderContext, name: str, side: Side) -> Figure:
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
