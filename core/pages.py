"""Places on a page, and what a model has read there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .tables import PageBox

WHOLE_PAGE: PageBox = (0.0, 0.0, 1.0, 1.0)


class SentenceBox(NamedTuple):
    """One printed line of the sentence that is `start` to `end` of its passage."""

    start: int
    end: int
    box: PageBox


@dataclass(frozen=True)
class Transcript:
    """What Gemini read on one page, as Markdown."""

    text: str = ""  # of a scan
    charts: tuple[str, ...] = ()
    problem: str | None = None  # why it read nothing


def boxes_between(boxes: Iterable[SentenceBox], start: int, end: int) -> tuple[PageBox, ...]:
    """Find the boxes of the sentences that a quote touches."""
    return tuple(each.box for each in boxes if each.start < end and start < each.end)


def flat(boxes: Iterable[PageBox]) -> list[float] | None:
    """Flatten boxes into one list, since Neo4j stores no list of lists."""
    return [edge for box in boxes for edge in box] or None


def unflattened(edges: Sequence[float] | None) -> tuple[PageBox, ...]:
    edges = edges or ()
    return tuple(zip(edges[0::4], edges[1::4], edges[2::4], edges[3::4], strict=True))


def stored_boxes(edges: Sequence[float] | None, spans: Sequence[int] | None) -> list[SentenceBox]:
    """Read the boxes from a Passage node's `boxes` and `box_spans`."""
    spans = spans or ()
    return list(map(SentenceBox, spans[0::2], spans[1::2], unflattened(edges)))
