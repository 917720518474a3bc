"""A stretch of a sentence that may be a name, and the choice between those that overlap."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from spacy.tokens import Span

from ...core.extraction import CalendarDate, EntityType, Money
from ..sentences import Sentence


class Source(IntEnum):
    """What proposed a candidate, from the most trusted to the least."""

    STRUCTURE = 0  # a header field, a table's column, an amount, a full date, an identifier
    FORM = 1  # "Acme GmbH", "Project Atlas", "Dr. Ortiz"
    MODEL = 2
    REPEAT = 3  # a spelling that was recognised elsewhere in the document
    CAPITALS = 4
    YEAR = 5  # gives way to "2018 World Cup"


@dataclass(frozen=True)
class Candidate:
    sentence: Sentence
    start: int  # within the sentence
    end: int
    type: EntityType
    source: Source
    confidence: float
    value: Money | CalendarDate | None = None
    full_name: str | None = None  # "POL-7", where only "7" is written
    address: str | None = None  # of mail, where a header gives it with the name

    @property
    def text(self) -> str:
        offset = self.sentence.span.start_char
        return self.full_name or " ".join(
            self.sentence.block.text[offset + self.start : offset + self.end].split()
        )

    @property
    def span(self) -> Span:
        return span_at(self.sentence, self.start, self.end)

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


Spotted = dict[Sentence, list[Candidate]]


def span_at(sentence: Sentence, start: int, end: int) -> Span:
    """The tokens that cover these characters of the sentence."""
    whole = sentence.span
    span = whole.doc.char_span(whole.start_char + start, whole.start_char + end, alignment_mode="expand")
    return span if span else whole


def offsets(sentence: Sentence, span: Span) -> tuple[int, int]:
    return span.start_char - sentence.span.start_char, span.end_char - sentence.span.start_char


def without_overlaps(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The more trusted wins, then the longer. In the order of the sentence."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda c: (c.source, c.start - c.end, c.start)):
        if not any(other.overlaps(candidate.start, candidate.end) for other in kept):
            kept.append(candidate)
    return sorted(kept, key=lambda candidate: candidate.start)
