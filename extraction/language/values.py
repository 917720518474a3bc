"""Every figure and date of a text as a range, so that any two can be compared in one way."""

import math
import re
from dataclasses import dataclass
from enum import Enum, auto

from ...core.languages import ENGLISH, foreign_language
from .dates import WrittenDate, find_dates, last_day
from .numbers import Figure, find_numbers
from .patterns import CUES, blanked
from .periods import find_days_of_the_year, read_period

DATE, DAY_OF_YEAR = "date", "day of the year"
DAYS_A_MONTH = 30.5
# What sets "more than 5" apart from 5, as a share of the figure.
SLIGHTLY = 1e-6
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")
_SCALE = re.compile(r" ?(?:thousand|million|billion)\b")


class Fit(Enum):
    HOLDS = auto()
    FAILS = auto()
    OPEN = auto()  # "over 400" does not settle "under 500"
    ABSENT = auto()


@dataclass(frozen=True)
class Value:
    """What is true if it lies from `low` to `high`. A date is counted in days."""

    start: int
    end: int
    unit: str | None
    middle: float
    low: float
    high: float
    is_label: bool = False  # as in "ISO 9001"

    @property
    def is_bound(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)

    @property
    def is_date(self) -> bool:
        return self.unit in (DATE, DAY_OF_YEAR)


def values_in(text: str) -> list[Value]:
    """Find the dates and figures, in the order of the text."""
    language = (any(map(str.isdigit, text)) and foreign_language(text)) or ENGLISH  # before any is blanked
    # "1400 thousand" is no year.
    dates = [_of_date(date, text) for date in find_dates(text) if not _SCALE.match(text, date.end)]
    for date in dates:
        text = blanked(text, date.start, date.end)
    days = [Value(start, end, DAY_OF_YEAR, day, day, day) for start, end, day in find_days_of_the_year(text)]
    for day in days:
        text = blanked(text, day.start, day.end)
    figures = [value_of(figure, text) for figure in find_numbers(text, language)]
    return sorted(dates + days + figures, key=lambda value: value.start)


def value_of(figure: Figure, text: str = "") -> Value:
    """Turn a figure into a value with bounds. `text` is that in which it stands, if that is known."""
    factor, unit = (DAYS_A_MONTH, "days") if figure.unit == "months" else (1, figure.unit)
    value, slack = figure.value * factor, figure.tolerance * factor + (figure.value if factor > 1 else 0) / 2
    if _ORDINAL.match(text, figure.end):
        for cue, low, high in (("before", -math.inf, value - 1), ("after", value + 1, math.inf)):
            if word := CUES.just_before(cue, text, figure.start):
                return Value(word.start(), figure.end, unit, value, low, high)
    step = SLIGHTLY * max(1, abs(value)) if CUES["strict"].match(text, figure.start) else 0
    limits = {"min": (value + step, math.inf), "max": (-math.inf, value - step)}
    low, high = limits[figure.bound] if figure.bound else (value - slack, value + slack)
    is_label = unit is None and bool(CUES.just_before("label", text, figure.start))
    return Value(figure.start, figure.end, unit, value, low, high, is_label)


def fit(claimed: Value, stated: Value | None) -> Fit:
    """Whether the stated value bears the claimed one out."""
    if stated is None:
        return Fit.ABSENT
    is_point = claimed.is_bound and not stated.is_bound and not claimed.is_date
    low, high = (stated.middle, stated.middle) if is_point else (stated.low, stated.high)
    if claimed.low <= low and high <= claimed.high:
        return Fit.HOLDS
    if claimed.middle == stated.middle and stated.is_bound and not claimed.is_date:
        # A limit is often given bare: "14 days" for "up to 14 days".
        is_same_way = not claimed.is_bound or math.isinf(claimed.low) == math.isinf(low)
        if is_same_way and (claimed.is_bound or low <= claimed.middle <= high):
            return Fit.HOLDS
    if claimed.is_date or claimed.is_bound or stated.is_bound:
        return Fit.FAILS if high < claimed.low or claimed.high < low else Fit.OPEN
    is_rounded = claimed.low <= stated.middle <= claimed.high or low <= claimed.middle <= high
    return Fit.HOLDS if is_rounded else Fit.FAILS


def _of_date(date: WrittenDate, text: str) -> Value:
    first, last = date.value.start.toordinal(), last_day(date.value).toordinal()
    if word := CUES.just_before("before", text, date.start):
        return Value(word.start(), date.end, DATE, first, -math.inf, first - 1)
    if word := CUES.just_before("after", text, date.start):
        return Value(word.start(), date.end, DATE, last, last + 1, math.inf)
    start = read_period(text, date).start
    word = CUES.just_before("preposition", text, start)
    return Value(word.start() if word else start, date.end, DATE, last, first, last)
