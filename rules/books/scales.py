"""Tables that are read by finding the last row that a value reaches."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Scale = Sequence[tuple[int, T]]


def on_scale(scale: Scale[T], value: int) -> T:
    """A value below the first row reads that row."""
    return next((result for least, result in reversed(scale) if least <= value), scale[0][1])
