"""Finds the lines of a subject's tables, and the measures of its sentences, that some terms ask for."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...core.text import stems
from ..retrieval.index import Index
from .subjects import Subject
from .vocabulary import ASKING, HEADINGS, MEASURES, STRUCTURAL, label_terms

_CASH_FLOWS = frozenset({"operating cash flow", "investing cash flow", "financing cash flow"})
_SIDES = stems("current non assets liabilities")
# "Revenue by market" is revenue.
_BY = re.compile(r"(?i)(?<!provided)(?<!generated) by [^,]+")
_PERCENT = frozenset({"percent", "percentag"})


@dataclass(frozen=True, eq=False)
class Line:
    text: str  # "Net sales: Services"
    is_tabled: bool
    unit: str | None
    documents: int
    first_page: int  # the main statements come before the notes
    largest: float
    findings: list[str]

    @cached_property
    def own(self) -> frozenset[str]:
        return label_terms(self.text.rpartition(": ")[2]) - _PERCENT

    @cached_property
    def group(self) -> frozenset[str]:
        # The total of a cash flow stands under whichever subheading came last.
        if self.own & _CASH_FLOWS:
            return frozenset()
        return label_terms(_BY.sub("", self.text.rpartition(": ")[0])) - _PERCENT - self.own

    def covers(self, asked: frozenset[str]) -> frozenset[str]:
        return (self.own | self.group - STRUCTURAL) & asked

    @property
    def name(self) -> str:
        """The line's label, without a group that adds nothing."""
        adds = self.group - STRUCTURAL - HEADINGS or not self.own
        group, _, own = self.text.rpartition(": ")
        return f"{_BY.sub('', group)}: {own}" if adds and group else own


@dataclass(frozen=True)
class Match:
    """Lines that give one measure in one unit, the best first."""

    covered: frozenset[str]
    lines: tuple[Line, ...]


def lines_of(index: Index, subject: Subject) -> list[Line]:
    documents = [id for id in subject.own_months if index.documents is None or id in index.documents]
    rows = index.graph.read("figures/lines", documents=documents, subjects=subject.spellings)
    return [Line(**row) for row in rows]


def matches(lines: list[Line], asked: frozenset[str]) -> list[Match]:
    """Find the lines that fit: those that cover the most terms first, and amounts before percentages."""
    found: dict[tuple[frozenset[str], frozenset[str], str | None], list[Line]] = {}
    for line in sorted((line for line in lines if _fits(line, asked)), key=lambda line: _rank(line, asked)):
        found.setdefault((line.covers(asked), line.own - asked, line.unit), []).append(line)
    return [Match(covered, tuple(lines)) for (covered, _, _), lines in found.items()]


def _fits(line: Line, asked: frozenset[str]) -> bool:
    """Whether a line is what was asked for. One under another group, such as a segment, is not."""
    if not line.covers(asked) or line.group - asked - STRUCTURAL - HEADINGS:
        return False
    if line.own <= asked:
        return bool(line.own) or line.group <= asked
    # "Pumps" is enough for "Net sales: Pumps, Valves and Spares".
    is_part = bool(line.own & asked) and not line.own & MEASURES.keys()
    return line.is_tabled and is_part and bool(line.group & asked & MEASURES.keys())


def _rank(line: Line, asked: frozenset[str]) -> tuple[object, ...]:
    covered = line.covers(asked)
    unasked = len(line.own - asked)
    return (
        -len(covered - ASKING),
        len(covered),
        unasked,
        line.unit == "%",
        not line.is_tabled,
        -len(line.group & asked & _SIDES),
        -line.documents,
        line.first_page,
        -line.largest,
    )
