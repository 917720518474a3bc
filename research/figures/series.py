"""Turns a measure's stated figures into series: one for each duration, with one figure for each period."""

import datetime
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product

from ...graph.exploration.evidence import Evidence
from ..retrieval.index import Index
from .amounts import percent_change, written
from .lines import Line, Match, matches
from .results import Figure, Restated, Series
from .subjects import Month, Subject, month_of
from .vocabulary import DERIVED, OUTLAYS

# An amount that is given in thousands or millions adds up over a year. One per share does not.
SMALLEST_SUMMED_STEP = 1000


@dataclass(frozen=True)
class _Stated:
    line: Line
    value: float
    step: float
    written: str
    end: datetime.date
    months: int
    evidence: Evidence


class Accounts:
    """The figures of one subject."""

    def __init__(self, index: Index, subject: Subject, lines: list[Line]) -> None:
        self.index, self.subject, self.lines = index, subject, lines
        self._steps: dict[str | None, float] = {}

    def series(self, match: Match) -> list[Series]:
        """Quarters first, then points in time, then the longer periods."""
        stated = self._stated(match)
        if not stated:
            return []
        shown = min((each.line for each in stated), key=match.lines.index)
        namesakes = _namesakes(shown, stated)
        by_period: dict[tuple[int, Month], list[_Stated]] = defaultdict(list)
        for each in stated:
            if each.line not in namesakes:
                by_period[each.months, month_of(each.end)].append(each)
        figures = {key: self._figure(match, rivals) for key, rivals in by_period.items()}
        step = min(each.step for each in stated if each.line is shown)
        if shown.is_tabled and step >= SMALLEST_SUMMED_STEP and shown.unit:
            self._steps[shown.unit] = step
            figures = self._quarters(figures, shown.unit) | figures
        is_ambiguous = any(line.name == shown.name for line in namesakes)
        return self._in_series(shown.text if is_ambiguous else shown.name, shown.unit, figures)

    def named(self, text: str) -> list[Series]:
        """Give the series of the lines with just this label, as the list of measures has it."""
        lines = [line for line in self.lines if ": " in text and line.text.casefold() == text.casefold()]
        return [series for line in lines for series in self.series(Match(line.own, (line,)))]

    def best(self, terms: frozenset[str]) -> list[Series]:
        """Give the series of the best line that has all of these terms."""
        found = (self.series(match) for match in matches(self.lines, terms) if match.covered == terms)
        return next(filter(None, found), [])

    def derived(self, measure: str) -> list[Series]:
        """Compute a measure that no document states, from two that they do."""
        first, operation, second = DERIVED[measure]
        figures: dict[tuple[int, Month], Figure] = {}
        unit = None
        for x, y in product(self.best(frozenset({first})), self.best(frozenset({second}))):
            if (x.duration_months, x.unit) != (y.duration_months, y.unit):
                continue
            unit = "%" if operation == "over" else x.unit
            for a, b in paired(x, y):
                how = f"{x.measure} of {a.written} {operation} {y.measure} of {b.written}"
                value = round(100 * a.value / b.value, 1) if unit == "%" else a.value - abs(b.value)
                figures[x.duration_months, month_of(a.period_end)] = self._computed(a, b, value, unit, how)
        return self._in_series(measure.capitalize(), unit, figures)

    def _stated(self, match: Match) -> list[_Stated]:
        lines = {id: line for line in match.lines for id in line.findings}
        stated = [
            _Stated(
                lines[row["id"]],
                abs(row["value"]) if match.covered and match.covered <= OUTLAYS else row["value"],
                _step(row["written"], row["tolerance"]),
                row["written"],
                self.subject.real_end(row),
                row["months"],
                Evidence(**row["evidence"]),
            )
            for row in self.index.graph.read("figures/stated", ids=list(lines))
        ]
        own, filings = self.subject.own_months, self.subject.filings
        current = {
            (each.line, each.evidence.document_id)
            for each in stated
            if month_of(each.end) == own.get(each.evidence.document_id)
        }
        # A filing's line that lacks the filing's own period is of something else, such as an investee.
        return [
            each
            for each in stated
            if each.evidence.document_id not in filings
            or (
                (each.line, each.evidence.document_id) in current
                and month_of(each.end) <= own[each.evidence.document_id]
            )
        ]

    def _figure(self, match: Match, rivals: list[_Stated]) -> Figure:
        """The latest document's value, in the most exact form and from the first document that gives it."""
        if any(each.line.is_tabled for each in rivals):
            line = min((each.line for each in rivals), key=match.lines.index)
            rivals = [each for each in rivals if each.line is line or not each.line.is_tabled]
        first_of_each: dict[str, _Stated] = {}
        for each in rivals:
            first_of_each.setdefault(each.evidence.document_id, each)
        *_, latest = first_of_each.values()
        agreeing = [each for each in first_of_each.values() if _agree(each, latest)]
        best = min(agreeing, key=lambda each: each.step)
        earlier = {each.value: each for each in reversed(first_of_each.values()) if each not in agreeing}
        return Figure(
            period=self.subject.period_name(best.end, best.months),
            period_end=best.end,
            value=best.value,
            written=_shown(best),
            evidence=[best.evidence],
            restated=[Restated(each.value, _shown(each), each.evidence) for each in earlier.values()],
        )

    def _quarters(
        self, figures: dict[tuple[int, Month], Figure], unit: str
    ) -> dict[tuple[int, Month], Figure]:
        """Compute each quarter as the year to date less that of three months before."""
        quarters = {}
        for (months, month), whole in figures.items():
            before = figures.get((months - 3, month - 3))
            if months > 3 and before and (month - months) % 12 == self.subject.year_end:
                how = f"{whole.written} for {months} months less {before.written} for {months - 3}"
                quarter = self._computed(whole, before, whole.value - before.value, unit, how)
                quarters[3, month] = replace(quarter, period=self.subject.period_name(whole.period_end, 3))
        return quarters

    def _computed(self, a: Figure, b: Figure, value: float, unit: str | None, how: str) -> Figure:
        shown = written(value, unit, 0.1 if unit == "%" else self._steps.get(unit, 1))
        return Figure(a.period, a.period_end, value, shown, [*a.evidence, *b.evidence], computed=how)

    def _in_series(
        self, name: str, unit: str | None, figures: dict[tuple[int, Month], Figure]
    ) -> list[Series]:
        durations = sorted({months for months, _ in figures}, key=lambda months: (months != 3, months))
        series = []
        for duration in durations:
            by_month = {
                month: each for (months, month), each in sorted(figures.items()) if months == duration
            }
            series.append(Series(self.subject.name, name, unit, duration, _with_changes(by_month, unit)))
        return series


def paired(first: Series, second: Series) -> list[tuple[Figure, Figure]]:
    """The figures of the same periods, where the second is not zero."""
    others = {month_of(figure.period_end): figure for figure in second.figures if figure.value}
    return [(each, others[month]) for each in first.figures if (month := month_of(each.period_end)) in others]


def _namesakes(shown: Line, stated: list[_Stated]) -> set[Line]:
    """Lines with the same words and another value in one document: current and non-current "Term debt"."""
    own = {
        (each.evidence.document_id, each.end, each.months): each
        for each in reversed(stated)
        if each.line is shown
    }
    return {
        each.line
        for each in stated
        if each.line is not shown
        and not _agree(each, own.get((each.evidence.document_id, each.end, each.months), each))
    }


def _with_changes(by_month: dict[Month, Figure], unit: str | None) -> list[Figure]:
    figures: list[Figure] = []
    for month, figure in by_month.items():
        changes = {}
        for name, old in (
            ("change", figures[-1] if figures else None),
            ("year_change", by_month.get(month - 12)),
        ):
            if old:
                changes[name] = round(figure.value - old.value, 6)
                changes[f"{name}_percent"] = percent_change(old.value, figure.value, unit)
        figures.append(replace(figure, **changes))
    return figures


def _step(text: str, tolerance: float) -> float:
    decimals = re.search(r"\.(\d+)", text)
    return 2 * tolerance or 10.0 ** -len(decimals[1] if decimals else "")


def _agree(a: _Stated, b: _Stated) -> bool:
    return abs(a.value - b.value) <= max(a.step, b.step) / 2


def _shown(stated: _Stated) -> str:
    """Write a figure in full, as a table leaves its currency to the first row and brackets a loss."""
    is_bare = stated.line.is_tabled and not re.search(r"\d\.\d.*[a-zA-Z]|\d[a-zA-Z]", stated.written)
    return written(stated.value, stated.line.unit, stated.step) if is_bare else stated.written
