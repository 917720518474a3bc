"""A passage among its neighbours, as someone who follows a citation reads it."""

import datetime
from dataclasses import dataclass

from ...core.errors import NotFoundError
from ...core.pages import SentenceBox, stored_boxes
from ..database import Graph, Row

PASSAGES_A_PART = 12


@dataclass(frozen=True)
class ShownPassage:
    id: str
    text: str
    page: int | None
    section: str | None
    boxes: list[SentenceBox]
    model_read: bool


@dataclass(frozen=True)
class Excerpt:
    """A printed page, or else a dozen passages. `earlier` and `later` are passages just outside it."""

    document_id: str
    document: str
    title: str
    date: datetime.date | None
    sha256: str
    last_page: int | None
    superseded_by: list[Row]  # {id, name}
    passage: ShownPassage
    passages: list[ShownPassage]
    earlier: str | None
    later: str | None


@dataclass(frozen=True)
class Place:
    passage: str
    start: int | None  # of the quote, if it was found


def read_excerpt(graph: Graph, passage: str) -> Excerpt:
    rows = graph.read("documents/excerpt", id=passage, size=PASSAGES_A_PART)
    if not rows:
        raise NotFoundError("This source has been removed, or replaced by a shorter version.")
    passages = [_shown(each) for each in rows[0].pop("passages")]
    own = next(each for each in passages if each.id == passage)
    return Excerpt(**rows[0], passage=own, passages=passages)


def find_place(graph: Graph, document: str, quote: str | None, page: int | None) -> Place:
    """Find the passage of the quote, else of the page, else the first. `document` is an id or a name."""
    rows = graph.read("documents/place", document=document, quote=quote, page=page)
    if not rows:
        raise NotFoundError("This source has been removed.")
    start = rows[0]["text"].find(quote) if quote else -1
    return Place(rows[0]["id"], None if start < 0 else start)


def _shown(row: Row) -> ShownPassage:
    boxes = stored_boxes(row["boxes"], row["box_spans"])
    return ShownPassage(row["id"], row["text"], row["page"], row["section"], boxes, bool(row["model_read"]))
