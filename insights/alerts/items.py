"""The lines of an alert or a digest. They are plain text: whatever shows them escapes them."""

from dataclasses import dataclass, field
from typing import Literal

from ...core.text import shortened
from ...graph.database import Row

LONGEST_LINE = 300
Subject = Literal["document", "documents", "entity", "contradictions", "research", "report", "health"]


@dataclass(frozen=True)
class Quoted:
    quote: str
    document: str
    document_id: str
    page: int | None

    @property
    def place(self) -> str:
        return f"{self.document}, page {self.page}" if self.page else self.document


@dataclass(frozen=True)
class Item:
    """One line of an alert.

    `about` and `about_id` say what it leads to. `relevance` is from 0 to 100. It is withdrawn, and loses its
    words, when the `documents` that they come from lose them.
    """

    section: str
    text: str
    label: str = ""
    detail: str = ""
    quotes: list[Quoted] = field(default_factory=list)
    about: Subject | None = None
    about_id: str | None = None
    documents: list[str] = field(default_factory=list)
    relevance: int = 0
    is_withdrawn: bool = False


@dataclass(frozen=True)
class Content:
    """What an alert says.

    `heading` says only how many of what, and stands in for a `title` that is withdrawn.
    """

    kind: Literal["alert", "digest", "test"]
    heading: str
    title: Item
    items: list[Item]


def line(text: str, length: int = LONGEST_LINE) -> str:
    """Shorten text to one line, without control characters or marks that turn its direction."""
    # The two joiners are a part of Persian and Indic spelling.
    kept = (each if each.isprintable() or each in "\u200c\u200d" else " " for each in text[: 10 * length])
    return shortened("".join(kept), length)


def quoted(row: Row) -> Quoted:
    return Quoted(line(row["quote"]), line(row["document"], 100), row["document_id"], row["page"])


def first_of(items: list[Item], most: int, rest: Subject | None) -> list[Item]:
    """Keep the first items, and add one that says how many are left out and leads to `rest`."""
    if len(items) <= most:
        return items
    return [*items[:most], Item(items[0].section, f"… and {len(items) - most:,} more", about=rest)]
