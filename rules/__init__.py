"""The game: an order and dice go in, a new table and the facts come out.

The package exports nothing. Its modules serve `bot` and `cogs`, and may change in any release.
"""

__all__: list[str] = []
