"""Names in whichever of the host's fonts can write them."""

from contextlib import suppress
from functools import cache, lru_cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
_FONT_FILES = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
    *("Arial Unicode.ttf", "segoeui.ttf", "msyh.ttc", "malgun.ttf"),
)
_NO_FONT_HAS = "\U0010fffe"


@cache
def fonts(size: int) -> list[Font]:
    found: list[Font] = []
    for file in _FONT_FILES:
        with suppress(OSError):
            found.append(ImageFont.truetype(file, size))
    return [*found, ImageFont.load_default(size)]


@lru_cache(maxsize=4_096)
def _has(font: Font, letter: str) -> bool:
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_FONT_HAS))


def font_for(text: str, size: int) -> Font | None:
    return next((font for font in fonts(size) if all(_has(font, letter) for letter in text)), None)


def fitted(text: str, font: Font, width: float) -> str:
    """Cut in the middle, since the number that tells kin apart is at the end."""
    head, tail = text[:-6], text[-6:]
    while head and font.getlength(text) > width:
        head = head[:-1]
        text = f"{head.rstrip()}…{tail}"
    return text
