"""Checks what people decide about a document, and records it."""

import datetime
from collections.abc import Mapping
from typing import Any

from ...core.choices import choose
from ...core.errors import UsageError
from ...core.extraction import Kind
from ...graph.database import Graph, Row
from ...graph.documents import upkeep

LONGEST_NAME = 100


def decide(graph: Graph, key: str, changes: Mapping[str, Any], today: datetime.date) -> None:
    """Record whichever of `kind`, `reviewer` and `reviewed` are given. None takes a decision back."""
    if unknown := changes.keys() - set(upkeep.DECISIONS):
        raise UsageError(f"There is no decision {min(unknown)}. Choose from {', '.join(upkeep.DECISIONS)}.")
    decided = {name: None if said is None else _checked(name, said, today) for name, said in changes.items()}
    upkeep.decide(graph, key, decided)


def _past(day: datetime.date, today: datetime.date) -> datetime.date:
    """Refuse a day in the future. One day ahead passes, for a person east of the server."""
    if (day - today).days > 1:
        raise UsageError(f"{day} is in the future. Give the day on which it happened.")
    return day


def _checked(name: str, said: Any, today: datetime.date) -> Row:
    if name == "kind":
        return {"value": choose(Kind, said, "kind").value}
    if name == "reviewed":
        return {"date": _past(said, today)}
    reviewer = " ".join(said.split())
    if not 0 < len(reviewer) <= LONGEST_NAME or not reviewer.isprintable():
        raise UsageError(f"A reviewer's name has from 1 to {LONGEST_NAME} printable characters.")
    return {"value": reviewer}
