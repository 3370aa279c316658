"""Who may know what."""

from dataclasses import dataclass
from typing import Literal

from rules.figure import Figure
from rules.terms import Hide

Secret = Literal["hp", "ac", "secret"]


@dataclass(frozen=True, slots=True)
class Viewer:
    hide: Hide
    behind_the_screen: bool = False

    def sees(self, secret: Secret) -> bool:
        if self.behind_the_screen:
            return True
        return {"hp": self.hide == "nothing", "ac": self.hide != "hp-and-ac", "secret": False}[secret]

    def knows(self, secret: Secret, figure: Figure) -> bool:
        return not keeps(secret, figure) or self.sees(secret)


def keeps(secret: Secret, figure: Figure) -> bool:
    """Whether this figure has such a thing to hide."""
    return figure.secret if secret == "secret" else figure.side == "foes"
