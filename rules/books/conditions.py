from dataclasses import dataclass

from rules.names import short_text
from rules.text import bare

OUT_OF_THE_FIGHT = ("asleep", "paralysed", "fled", "surrendered", "away")
PROTECTION = "protection from normal missiles"
RULED = (*OUT_OF_THE_FIGHT, PROTECTION, "burned")
_SPELLINGS = {bare(name): name for name in RULED} | {
    "sleep": "asleep",
    "sleeping": "asleep",
    "paralyzed": "paralysed",
    "paralysis": "paralysed",
    "flee": "fled",
    "fleeing": "fled",
    "surrender": "surrendered",
    "burnt": "burned",
    "protectionfrommissiles": PROTECTION,
    "protectionnormalmissiles": PROTECTION,
}


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    rounds: int | None = None


def effect_name(typed: str) -> str:
    name = short_text(typed)
    return _SPELLINGS.get(bare(name), name)
