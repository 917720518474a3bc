"""A table of figures over time, for each company, with a chart."""

from itertools import pairwise

from ....core.text import capitalised, stems
from ...figures.lookup import find_series, list_measures
from ...figures.results import Figure, Series
from ...retrieval.index import Index
from ..corpus import Corpus
from ..report import Chart, Exhibit, Statement

# What an analyst looks at first. Those that the instruction names come among them.
USUAL = ("revenue", "gross margin", "operating income", "net income", "operating cash flow", "cash")
MOST_ROWS = 10
MOST_PERIODS = 6
HEADLINES = 4
DAYS_A_MONTH = 30.5


def trends(corpus: Corpus) -> list[Exhibit]:
    index = Index(corpus.graph, corpus.settings, corpus.ids)
    by_subject: dict[str | None, dict[str, Series]] = {}
    for measure in _measures(corpus, index):
        for series in find_series(index, measure):
            if len(series.figures) > 1:  # of each measure, the quarters come first
                by_subject.setdefault(series.subject, {}).setdefault(series.measure.casefold(), series)
    return [_exhibit(corpus, list(own.values())[:MOST_ROWS]) for own in by_subject.values()]


def _measures(corpus: Corpus, index: Index) -> list[str]:
    """Revenue leads. "Services" in the instruction asks for lines such as "Net sales: Services"."""
    given = [each.measure for each in list_measures(index) if each.figures > 1]
    labels = {each: stems(each.rpartition(": ")[2]) for each in given}
    asked = [each for each in given if labels[each] and labels[each] <= corpus.topic.keys()]
    others = [] if find_series(index, USUAL[0]) else given[:MOST_ROWS]
    return list(dict.fromkeys([USUAL[0], *asked[: MOST_ROWS - len(USUAL)], *USUAL, *others]))


def _exhibit(corpus: Corpus, every: list[Series]) -> Exhibit:
    """The first series gives the periods. A balance at their end fits under them too."""
    lead = every[0]
    periods = lead.figures[-MOST_PERIODS:]
    fitting = [each for each in every if each.duration_months in (lead.duration_months, 0)]
    rows = [_row(corpus, series, periods) for series in fitting]
    gaps = _gaps(lead, periods)
    return Exhibit(
        kind="trends",
        title=f"Trends: {lead.subject}" if lead.subject else "Trends",
        columns=["Measure", *(each.period for each in periods), "Latest change"],
        rows=[row for row in rows if sum(bool(cell.citations) for cell in row) > 1],
        note=_note([figure for series in fitting for figure in series.figures[-MOST_PERIODS:]]),
        charts=[_chart(series) for series in fitting[:1]],
        headlines=[_headline(corpus, series) for series in fitting[:HEADLINES]],
        questions=[Statement(f"What happened between {gap}? No source covers that.") for gap in gaps],
        advice=[Statement(f"Add the report on the time between {gap}.") for gap in gaps],
    )


def _gaps(series: Series, figures: list[Figure]) -> list[str]:
    longest = 1.5 * DAYS_A_MONTH * series.duration_months
    apart = [(a, b) for a, b in pairwise(figures) if 0 < longest < (b.period_end - a.period_end).days]
    return [f"{a.period} and {b.period}" for a, b in apart]


def _row(corpus: Corpus, series: Series, periods: list[Figure]) -> list[Statement]:
    own = {figure.period_end: figure for figure in series.figures}
    shown = [own.get(period.period_end) for period in periods]
    cells = [_cell(corpus, figure) if figure else Statement("–") for figure in shown]
    return [Statement(series.measure), *cells, Statement(_change(series, shown[-1]) if shown[-1] else "")]


def _cell(corpus: Corpus, figure: Figure) -> Statement:
    marks = "†" * bool(figure.computed) + "‡" * bool(figure.restated)
    evidence = [*figure.evidence, *(each.evidence for each in figure.restated)]
    return Statement(f"{figure.written}{marks}", corpus.citations.cite(*evidence))


def _note(figures: list[Figure]) -> str:
    notes = ["Changes are computed."]
    notes += ["† Computed from the cited figures."] if any(each.computed for each in figures) else []
    notes += ["‡ Restated: an earlier source differs."] if any(each.restated for each in figures) else []
    return " ".join(notes)


def _earlier(series: Series, figure: Figure) -> Figure | None:
    """Find the figure to compare with: a year earlier, since a business has seasons, or else the last."""
    before = series.figures[: series.figures.index(figure)]
    a_year_ago = [each for each in before if abs((figure.period_end - each.period_end).days - 365) < 20]
    return next(reversed(a_year_ago or before), None)


def _change(series: Series, figure: Figure) -> str:
    old = _earlier(series, figure)
    if old is None:
        return ""
    then = old.period.replace("End of", "the end of")
    if series.unit == "%":
        return f"{figure.value - old.value:+.1f} points on {then}"
    if old.value <= 0 or figure.value < 0:
        return f"from {old.written} in {then}"
    return f"{(figure.value - old.value) / old.value:+.1%} on {then}"


def _headline(corpus: Corpus, series: Series) -> Statement:
    latest = series.figures[-1]
    old = _earlier(series, latest) or latest
    name = f"{series.measure} of {series.subject}" if series.subject else series.measure
    change = _change(series, latest)
    before = f" ({old.written})" if not change.startswith("from") else ""
    text = f"{capitalised(name)} in {latest.period}: {latest.written}, {change}{before}."
    return Statement(text, corpus.citations.cite(*latest.evidence, *old.evidence))


def _chart(series: Series) -> Chart:
    figures = series.figures[-MOST_PERIODS:]
    labels, written = [each.period for each in figures], [each.written for each in figures]
    return Chart(series.measure, labels, [each.value for each in figures], written)
