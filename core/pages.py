"""Places on a page, and what a model has read there."""

from collections.abc import Iterable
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


def boxes_between(boxes: Iterable[SentenceBox], start: int, end: int) -> tuple[PageBox, ...]:
    """Those of the sentences that a quote touches."""
    return tuple(each.box for each in boxes if each.start < end and start < each.end)
