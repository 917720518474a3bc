"""The period that a figure is given for."""

import datetime
import re
from dataclasses import dataclass

from ...core.extraction import CalendarDate
from ..values import WrittenDate, last_day
from .cues import has, just_before
from .figures import NUMBER_WORDS

_MONTHS = {"day": 0, "month": 1, "quarter": 3, "year": 12}
_ENDED = r" (?:end(?:ed|ing)(?: on)?|to)\s*$"
_SPANS = {"quarter": 3, "half": 6, "half-year": 6, "half year": 6, "year": 12}
_NAMED_SPAN = re.compile(r"(?i)\b(?:fiscal |financial )?(?P<unit>quarter|half(?:[ -]year)?|year)s?" + _ENDED)
_WEEK_WORDS = {"twelve": 12, "thirteen": 13, "fourteen": 14, "sixteen": 16, "twenty-six": 26}
_WEEK_WORDS |= {"thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_WEEKS = re.compile(r"(?i)\b(?P<count>(?:(?:twenty|thirty|fifty)[ -])?\w+)[ -]weeks?(?: period)?" + _ENDED)


@dataclass(frozen=True)
class Period:
    last_day: datetime.date
    months: int | None  # 0 for a point in time; None if the length is not known


@dataclass(frozen=True)
class WrittenPeriod:
    start: int
    end: int
    period: Period | None  # None for an open one, such as "since 2019"
    is_fiscal: bool = False  # its dates are then not the calendar's


def read_period(text: str, date: WrittenDate) -> WrittenPeriod:
    """Widens a date to the words that make it a period: "six months ended 30 June 2025"."""
    end = last_day(date.value)
    if weeks := _WEEKS.search(text, 0, date.start):
        return WrittenPeriod(weeks.start(), date.end, Period(end, _months_in_weeks(weeks["count"])))
    if span := _NAMED_SPAN.search(text, 0, date.start):
        return WrittenPeriod(span.start(), date.end, Period(end, _SPANS[span["unit"].lower()]))
    if span := just_before("span_before", text, date.start):
        return WrittenPeriod(span.start(), date.end, Period(end, _length(span["count"], span["unit"])))
    is_fiscal = has("fiscal", text[date.start : date.end])
    if date.value.precision == "year" and (half := just_before("half_before", text, date.start)):
        end = end.replace(month=6, day=30) if half["half"].lower() in ("first", "h1") else end
        return WrittenPeriod(half.start(), date.end, Period(end, 6), is_fiscal)
    opening = just_before("months_before", text, date.start)
    if opening and (months := _length(opening["count"], None)) and 1 <= months <= 12:
        end = last_day(CalendarDate(datetime.date(end.year, months, 1), "month"))
        return WrittenPeriod(opening.start(), date.end, Period(end, months), is_fiscal)
    if point := just_before("end_before", text, date.start):
        return WrittenPeriod(point.start(), date.end, Period(end, 0), is_fiscal)
    if just_before("open_period", text, date.start):
        return WrittenPeriod(date.start, date.end, None)
    return WrittenPeriod(date.start, date.end, Period(end, _MONTHS[date.value.precision]), is_fiscal)


def _months_in_weeks(count: str) -> int | None:
    """A year of 52 or 53 weeks has quarters of 12 to 14, and a last one of up to 17."""
    weeks = int(count) if count.isdecimal() else _WEEK_WORDS.get(count.lower().replace(" ", "-"))
    if weeks is None:
        return None
    return 3 * round(weeks / 13) if weeks >= 12 else max(1, round(weeks / 4.35))


def _length(count: str | None, unit: str | None) -> int | None:
    if count is None:
        return _MONTHS[str(unit).lower()]
    return int(count) if count.isdecimal() else NUMBER_WORDS.get(count.lower())
