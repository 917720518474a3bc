"""Describes what a report shows, and in which order, in no particular format."""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["", "good", "bad", "warn"]


@dataclass(frozen=True)
class Statement:
    text: str
    citations: list[int] = field(default_factory=list)  # numbers of the report's citations, from 1


@dataclass(frozen=True)
class Chart:
    """A bar chart. `written` gives each value as people read it."""

    title: str
    labels: list[str]
    values: list[float]
    written: list[str]


@dataclass(frozen=True)
class Item:
    """An item of a list. A label, such as "Contradicted", stands before it in the colour of its tone."""

    statement: Statement
    details: list["Item"] = field(default_factory=list)
    label: str = ""
    tone: Tone = ""


@dataclass(frozen=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True)
class Section:
    """A heading, and its parts in the order in which they are shown."""

    title: str
    level: int = 2
    prose: str = ""  # Markdown that a model wrote, so not to be trusted
    search_suggestions: str | None = None  # Google's HTML, which its terms require beside Gemini's answer
    charts: list[Chart] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    rows: list[list[Statement]] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    note: str = ""
    is_folded: bool = False  # in HTML, until it is clicked


@dataclass(frozen=True)
class Footnote:
    place: str
    quote: str | None


@dataclass(frozen=True)
class Outline:
    title: str
    subtitle: str
    sections: list[Section]
    citations: list[Footnote] = field(default_factory=list)
    question: str = ""
    language: str = "en"


def list_section(title: str, items: list[Item], level: int = 2) -> list[Section]:
    """A section with these items, or none if there are none."""
    return [Section(title, level, items=items)] if items else []


def as_items(statements: list[Statement]) -> list[Item]:
    return [Item(each) for each in statements]
