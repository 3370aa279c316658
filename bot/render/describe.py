"""Each kind of facts registers its own writer here."""

from functools import singledispatch


@singledispatch
def describe(facts: object) -> list[str]:
    """Lines of markdown, with their secrets veiled. Empty lines are dropped."""
    raise TypeError(f"no words for {type(facts).__name__}")
