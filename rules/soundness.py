"""What is true of every table, checked when one is read back."""

from rules.bestiary import BESTIARY
from rules.figure import Figure
from rules.into_melee import INTO_MELEE
from rules.table import Table
from rules.weapons import WEAPONS


def check_sound(table: Table) -> None:
    if table.house_rules.into_melee not in INTO_MELEE:
        raise ValueError("an unknown into-melee rule")
    for figure in table.figures.values():
        if not _is_sound(figure, table):
            raise ValueError(f"figure {figure.id} breaks the rules")


def _is_sound(figure: Figure, table: Table) -> bool:
    opponents = [table.figures.get(id) for id in figure.engaged]
    return (
        0 < figure.id < table.next_id
        and figure.weapon in WEAPONS
        and (figure.kind is None or figure.kind in BESTIARY)
        and (figure.hp is None or 0 <= figure.hp <= (figure.max_hp or 0))
        and all(other and figure.id in other.engaged and other.side != figure.side for other in opponents)
    )
