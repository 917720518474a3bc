"""What a question gives back."""

from dataclasses import dataclass, field
from typing import Literal

from ...core.tables import PageBox

NO_ANSWER = "I didn't find that."
# Of what code works out from the graph or a table. It is set, not fitted: only the extraction can be wrong.
BY_CODE = 0.9


@dataclass(frozen=True)
class Quote:
    """A citation: the text of the passage with the id `passage`, from `start` to `end`."""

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
    values: tuple[str | None, str | None] = (None, None)  # as the two give them, where they differ in one

    @property
    def is_live(self) -> bool:
        """Whether both sides are current. Otherwise it is a change."""
        return not (self.cited.superseded_by or self.other.superseded_by)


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
    answer: str | None  # short, or the sentences that answer; None if none was found
    text: str  # its numbers in brackets count `citations` from 1
    citations: list[Quote] = field(default_factory=list)
    path: list[Step] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    method: Literal["local", "gemini", "endpoint"] = "local"  # what wrote the text
    warnings: tuple[str, ...] = ()
    stale: list[StaleSource] = field(default_factory=list, kw_only=True)
    confidence: float = field(default=BY_CODE, kw_only=True)  # the chance that the likeliest answer is right
    closest: list[Quote] = field(default_factory=list, kw_only=True)  # where there is no answer


@dataclass(frozen=True)
class Found:
    """The answers to a question or to a part of one, and the steps that lead to them.

    Without answers, it says that there is none.
    """

    answers: tuple[str, ...]
    steps: tuple[Step, ...]
    are_rivals: bool = False  # only one of the answers can be true
    working: str = ""  # the values from which code worked the answer out
    confidence: float = BY_CODE
    is_quoted: bool = False  # the answer is the sentences themselves
