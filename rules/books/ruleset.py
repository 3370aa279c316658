"""The books' tables, from `data/`."""

import csv
from importlib.resources import files


def rows(table: str) -> list[dict[str, str]]:
    text = (files("rules.books") / "data" / "odnd" / f"{table}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
