"""Picks from a measure's series the figures that a question's periods ask for."""

from dataclasses import dataclass

from .asking import Asked
from .results import Figure, Series
from .subjects import Subject, month_of
from .timing import YEAR_TO_DATE

MOST_FIGURES = 8


@dataclass(frozen=True)
class Shown:
    series: Series
    figures: list[Figure]


def select(asked: Asked, subject: Subject, every: list[Series]) -> Shown | None:
    """Choose the figures to show, from one series, so that a quarter never stands beside a year to date."""
    candidates = [Shown(each, _in_time(asked, subject, each)) for each in every if _may_last(asked, each)]
    candidates = [each for each in candidates if each.figures]
    if not candidates:
        return None
    best = min(candidates, key=lambda shown: _rank(asked, subject, shown))
    return Shown(best.series, best.figures[-MOST_FIGURES:])


def wants_a_series(asked: Asked) -> bool:
    timing = asked.timing
    is_timed = bool(timing.dates) or timing.is_latest
    return asked.has("trend") or timing.is_range or timing.is_open or (asked.has("change") and not is_timed)


def _may_last(asked: Asked, series: Series) -> bool:
    timing, months = asked.timing, series.duration_months
    if timing.months not in (None, YEAR_TO_DATE):
        return months in (timing.months, 0)
    # "In the Q3 report" may mean the year to date, but "in Q3" does not.
    is_a_quarter = any(date.precision == "quarter" for date in timing.dates)
    return months in (0, 3) or not is_a_quarter or asked.has("source") or timing.months == YEAR_TO_DATE


def _in_time(asked: Asked, subject: Subject, series: Series) -> list[Figure]:
    figures = series.figures
    if asked.timing.months == YEAR_TO_DATE:
        start = series.duration_months + subject.year_end
        figures = [each for each in figures if (month_of(each.period_end) - start) % 12 == 0]
    if spans := asked.timing.spans(subject):
        if asked.has("trend") and len(spans) == 1 and spans[0][0] == spans[0][1]:
            spans = [(0, spans[0][1])]  # "Q3 compared with earlier quarters"
        figures = [each for each in figures if any(a <= month_of(each.period_end) <= b for a, b in spans)]
    elif not wants_a_series(asked):
        return figures[-1:]
    # The figures of a year earlier come as changes, unless they are all that there is to compare.
    reported = [each for each in figures if month_of(each.period_end) in subject.own_months.values()]
    return reported if len(reported) > 2 and not spans else figures


def _rank(asked: Asked, subject: Subject, shown: Shown) -> tuple[object, ...]:
    months, last = shown.series.duration_months, shown.figures[-1]
    is_whole_year = months == 12 and month_of(last.period_end) % 12 == subject.year_end
    asks_for_years = any(date.precision == "year" for date in asked.timing.dates) and not asked.has("trend")
    if asks_for_years and is_whole_year:
        return (0,)
    if wants_a_series(asked):
        return 1, months not in (0, 3) or len(shown.figures) < 2, -len(shown.figures), months
    is_unreported = asked.has("source") and last.computed is not None
    return 1, -month_of(last.period_end), is_unreported, months not in (0, 3), months
