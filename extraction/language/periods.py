"""The period that a figure is given for."""

import datetime
import re
from dataclasses import dataclass

from ...core.extraction import CalendarDate
from .dates import WrittenDate, last_day
from .numbers import spelt_number
from .patterns import CUES

_MONTHS = {"day": 0, "month": 1, "quarter": 3, "year": 12}
_ENDED = r" (?:end(?:ed|ing)(?: on)?|to)\s*$"
_SPANS = {"quarter": 3, "half": 6, "half-year": 6, "half year": 6, "year": 12}
_NAMED_SPAN = re.compile(r"(?i)\b(?:fiscal |financial )?(?P<unit>quarter|half(?:[ -]year)?|year)s?" + _ENDED)
_WEEKS = re.compile(r"(?i)\b(?P<count>(?:(?:twenty|thirty|fifty)[ -])?\w+)[ -]weeks?(?: period)?" + _ENDED)
_MONTH_NAMES = (
    "Jan(?:uary)? Feb(?:ruary)? Mar(?:ch)? Apr(?:il)? May June? July? Aug(?:ust)? "
    "Sep(?:t|tember)? Oct(?:ober)? Nov(?:ember)? Dec(?:ember)?"
)
_MONTH = "|".join(f"(?P<m{number}>{name})" for number, name in enumerate(_MONTH_NAMES.split(), start=1))
_DAY_OF_THE_YEAR = re.compile(
    rf"\b(?:(?P<before>[0-3]?\d)(?:st|nd|rd|th)? (?:of )?)?(?:{_MONTH})\b"
    r"(?(before)|\.? (?P<after>[0-3]?\d)(?:st|nd|rd|th)?\b)"
)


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
    if span := CUES.just_before("span_before", text, date.start):
        return WrittenPeriod(span.start(), date.end, Period(end, _length(span["count"], span["unit"])))
    is_fiscal = CUES.has("fiscal", text[date.start : date.end])
    if date.value.precision == "year" and (half := CUES.just_before("half_before", text, date.start)):
        end = end.replace(month=6, day=30) if half["half"].lower() in ("first", "h1") else end
        return WrittenPeriod(half.start(), date.end, Period(end, 6), is_fiscal)
    opening = CUES.just_before("months_before", text, date.start)
    if opening and (months := _length(opening["count"], None)) and 1 <= months <= 12:
        end = last_day(CalendarDate(datetime.date(end.year, months, 1), "month"))
        return WrittenPeriod(opening.start(), date.end, Period(end, months), is_fiscal)
    if point := CUES.just_before("end_before", text, date.start):
        return WrittenPeriod(point.start(), date.end, Period(end, 0), is_fiscal)
    if CUES.just_before("open_period", text, date.start):
        return WrittenPeriod(date.start, date.end, None)
    return WrittenPeriod(date.start, date.end, Period(end, _MONTHS[date.value.precision]), is_fiscal)


def find_days_of_the_year(text: str) -> list[tuple[int, int, int]]:
    """The start and end of each date without a year, such as "3 March", and a number that orders them."""
    found = []
    for match in _DAY_OF_THE_YEAR.finditer(text):
        month = next(number for number in range(1, 13) if match[f"m{number}"])
        found.append((*match.span(), 31 * month + int(match["before"] or match["after"])))
    return found


def _months_in_weeks(count: str) -> int | None:
    """Turn weeks into months. A year of 52 or 53 has quarters of 12 to 14, and a last one of up to 17."""
    weeks = spelt_number(count)
    if weeks is None:
        return None
    return 3 * round(weeks / 13) if weeks >= 12 else max(1, round(weeks / 4.35))


def _length(count: str | None, unit: str | None) -> int | None:
    if count is None:
        return _MONTHS[str(unit).lower()]
    return spelt_number(count)
