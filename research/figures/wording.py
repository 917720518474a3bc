"""Puts figures into sentences. Every change and ratio in them is computed here."""

import datetime

from ...core.text import capitalised
from ...graph.exploration.evidence import Evidence
from ..answers.quotes import quote_at
from ..answers.results import Conflict, Quote, Step
from ..retrieval.index import Index
from .amounts import percent_change
from .results import Figure, Series
from .selection import MOST_FIGURES, Shown
from .series import paired
from .subjects import month_of

_LENGTHS = {1: "month", 3: "three months", 6: "six months", 9: "nine months", 12: "twelve months"}


class Writer:
    """Gathers the lines of an answer, and numbers their citations."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.lines: list[str] = []
        self.citations: list[Quote] = []
        self.gaps: list[str] = []
        self.path: list[Step] = []
        self.conflicts: list[Conflict] = []

    def figures(self, shown: Shown, with_changes: bool) -> None:
        series, title = shown.series, _title(shown.series)
        if len(shown.figures) > 1:
            self.lines.append(f"{title}:")
        for position, figure in enumerate(shown.figures):
            before = shown.figures[position - 1] if position else None
            period = _period(series, figure)
            opening = f"- {capitalised(period)}" if len(shown.figures) > 1 else f"{title}, {period}"
            parts, evidence = [figure.written], list(figure.evidence)
            if figure.computed:
                parts.append(f"worked out as {figure.computed}")
            for old, when in _bases(series, figure, before, len(shown.figures) == 1) if with_changes else []:
                parts.append(f"{movement(series, old, figure)} {when}")
                evidence += old.evidence if old is not before else []
            self.lines.append(f"{opening}: {', '.join(parts)} {self.cite(evidence)}.")
            quotes = tuple(self._quotes(figure.evidence))
            self.path.append(Step(title, period, figure.written, quotes, figure.value, figure.period))
            self._restatements(series, figure)

    def ratios(self, first: Shown, second: Shown) -> list[str]:
        """The smaller measure as a percentage of the larger, for each period that is shown."""
        if abs(first.figures[-1].value) > abs(second.figures[-1].value):
            first, second = second, first
        part, whole = first.series, second.series
        if part.unit != whole.unit or part.unit == "%" or part.duration_months != whole.duration_months:
            return []
        pairs = [(a, b) for a, b in paired(part, whole) if a in first.figures]
        shares = [f"{100 * abs(a.value / b.value):.1f}%" for a, b in pairs]
        if shares:
            listed = ", ".join(f"{share} in {a.period}" for share, (a, _) in zip(shares, pairs, strict=True))
            cited = self.cite([each for pair in pairs for figure in pair for each in figure.evidence])
            self.lines.append(f"{part.measure} as a percentage of {whole.measure}: {listed} {cited}.")
        return shares

    def gap(self, series: Series) -> None:
        periods = ", ".join(figure.period for figure in series.figures[-MOST_FIGURES:])
        self.gaps.append(f"{_title(series)} is not given for that period, but for: {periods}.")

    def remark(self, quote: Quote) -> None:
        if quote not in self.citations:
            self.lines.append(f"{quote.document}: “{' '.join(quote.quote.split())}” {self._numbers([quote])}")

    def cite(self, evidence: list[Evidence]) -> str:
        return self._numbers(self._quotes(evidence))

    def _restatements(self, series: Series, figure: Figure) -> None:
        for old in figure.restated:
            earlier = f"{old.evidence.document} gave {old.written} {self.cite([old.evidence])}"
            later = f"{figure.evidence[0].document} gives {figure.written}"
            self.lines.append(f"  Restated, or the sources disagree: {earlier}, and the later {later}.")
            explanation = f"{_title(series)}, {figure.period}: {old.written} against {figure.written}"
            for cited, other in zip(
                self._quotes(figure.evidence), self._quotes([old.evidence]), strict=False
            ):
                self.conflicts.append(Conflict(explanation, cited, other, cited_is_later=True))

    def _quotes(self, evidence: list[Evidence]) -> list[Quote]:
        return [
            quote_at(passage, each.start, each.end)
            for each in evidence
            for passage in self._index.passages([each.passage])
        ]

    def _numbers(self, quotes: list[Quote]) -> str:
        self.citations += [quote for quote in dict.fromkeys(quotes) if quote not in self.citations]
        return "".join(f"[{self.citations.index(quote) + 1}]" for quote in dict.fromkeys(quotes))


def summary(shown: Shown) -> str:
    first, last = shown.figures[0], shown.figures[-1]
    if first is last:
        return "".join(
            [last.written, *(f", or {old.written} by an earlier document" for old in last.restated)]
        )
    moved = movement(shown.series, first, last)
    return f"From {first.written} ({first.period}) to {last.written} ({last.period}), {moved}"


def movement(series: Series, old: Figure, new: Figure) -> str:
    difference = new.value - old.value
    if difference == 0:
        return "unchanged"
    direction = "up" if difference > 0 else "down"
    if series.unit == "%":
        return f"{direction} {abs(difference):.1f} points"
    percent = percent_change(old.value, new.value, series.unit)
    if percent is None:
        return direction
    # An outflow or a loss is negative, and grows as it falls.
    if new.value < 0:
        return f"{'up' if percent > 0 else 'down'} {abs(percent):.1f}% in size"
    return f"{direction} {abs(percent):.1f}%"


def _bases(series: Series, figure: Figure, before: Figure | None, is_alone: bool) -> list[tuple[Figure, str]]:
    """The figures to compare with, and the words for each."""
    month = month_of(figure.period_end)
    earlier = [each for each in series.figures if each.period_end < figure.period_end]
    year_ago = next((each for each in earlier if month_of(each.period_end) == month - 12), None)
    if is_alone:
        old = year_ago if year_ago and series.duration_months else next(reversed(earlier), None)
        return [(old, f"from {old.written} ({old.period})")] if old else []
    bases = [(before, f"on {before.period.replace('End', 'the end')}")] if before else []
    return bases + ([(year_ago, "on a year earlier")] if year_ago and year_ago is not before else [])


def _title(series: Series) -> str:
    return f"{series.subject}, {series.measure}" if series.subject else series.measure


def _period(series: Series, figure: Figure) -> str:
    months = series.duration_months
    if months == 0:
        return f"at {_day(figure.period_end)}"
    span = f"{_LENGTHS.get(months, f'{months} months')} to {_day(figure.period_end)}"
    return span if "months" in figure.period else f"{span} ({figure.period})"


def _day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"
