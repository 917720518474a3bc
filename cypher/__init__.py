"""Every query, as a whole parameterised file."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    """The text of a query, by its path here without the ending: "documents/list"."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
