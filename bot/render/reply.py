"""A message, made to fit."""

from dataclasses import dataclass, field

from bot.render.markup import plain

ROOM = 1_990  # of Discord's 2,000, counted in UTF-16 units in case that is what it counts


@dataclass(slots=True)
class Reply:
    text: str
    private: bool = False
    buttons: list[tuple[str, str]] = field(default_factory=list)  # label, custom id
    files: dict[str, bytes] = field(default_factory=dict)
    saved: bool = False

    def __post_init__(self) -> None:
        if length(self.text) > ROOM:
            self.files["whole.txt"] = plain(self.text).encode()
            self.text = leading_lines(self.text, "-# Too long for one message: the whole is attached.")


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def leading_lines(text: str, ending: str, room: int = ROOM) -> str:
    """Replies put their totals first, so the lines that fit are a summary."""
    if length(text) <= room:
        return text
    kept, room = [], room - length(ending)
    for line in text.split("\n"):
        if (room := room - length(line) - 1) < 0:
            break
        kept.append(line)
    return "\n".join([*kept, ending])


def shortened(text: str, room: int) -> str:
    if length(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * room - 2].decode("utf-16-le", "ignore") + "…"
