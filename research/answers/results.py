"""What a question gives back."""

from dataclasses import dataclass, field
from typing import Literal

from ...core.tables import PageBox

NO_ANSWER = "The documents don't say."


@dataclass(frozen=True)
class Quote:
    """`quote` is the text of the passage with the id `passage`, from `start` to `end`."""

    document: str
    key: str
    page: int | None
    section: str | None
    quote: str
    passage: str
    start: int
    end: int
    superseded_by: tuple[str, ...] = ()
    boxes: tuple[PageBox, ...] = ()
    model_read: bool = False


@dataclass(frozen=True)
class Step:
    """One hop on the way to an answer."""

    start: str
    relation: str
    end: str
    quotes: tuple[Quote, ...]
    value: float | None = None  # if `end` is a figure of a series
    period: str | None = None  # of that figure: "Q3 FY2023"


@dataclass(frozen=True)
class Conflict:
    explanation: str
    cited: Quote
    other: Quote
    cited_is_later: bool


@dataclass(frozen=True)
class StaleSource:
    """A cited document that may be out of date."""

    document: str
    key: str
    staleness: int
    signals: tuple[str, ...]
    explanation: str


@dataclass(frozen=True)
class Answer:
    question: str
    answer: str | None  # short; None if the documents don't say
    text: str  # its numbers in brackets count `citations` from 1
    citations: list[Quote] = field(default_factory=list)
    path: list[Step] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    method: Literal["local", "gemini", "endpoint"] = "local"  # what wrote the text
    warnings: tuple[str, ...] = ()
    stale: list[StaleSource] = field(default_factory=list, kw_only=True)


@dataclass(frozen=True)
class Found:
    """The answers to a question or to a part of one, and the steps that lead to them.

    Without answers, it says that there is none.
    """

    answers: tuple[str, ...]
    steps: tuple[Step, ...]
    are_rivals: bool = False  # only one of the answers can be true
    working: str = ""  # the values from which code worked the answer out
