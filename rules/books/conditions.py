"""Effects that have rules."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    spellings: tuple[str, ...] = ()
    out: bool = False  # of the fight: in no melee, and touched only when named
    defeated: bool = False
    ends_with_the_fight: bool = False
    stops_normal_missiles: bool = False
