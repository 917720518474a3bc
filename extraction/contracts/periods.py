"""Lengths of time as contracts write them, and the calendar arithmetic on them."""

import datetime
import re
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta
from numpy import busday_offset

from .wording import NUMBERS, PATTERNS

DAY = datetime.timedelta(days=1)
_MONTHS = {"year": 12, "anniversary": 12, "month": 1}
_DAYS = {"year": 365, "anniversary": 365, "month": 30, "week": 7, "day": 1}


@dataclass(frozen=True)
class Period:
    start: int  # within the text
    end: int
    count: float
    unit: str
    is_in_business_days: bool = False

    @property
    def days(self) -> int:
        return round(self.count * _DAYS[self.unit])

    @property
    def months(self) -> int | float:
        months = self.count * _MONTHS[self.unit] if self.unit in _MONTHS else self.days * 12 / 365
        rounded = round(months, 1)
        return int(rounded) if rounded == int(rounded) else rounded

    @property
    def calendar_months(self) -> int | None:
        """The length in months, if it is written in whole months or years."""
        return self.months if self.unit in _MONTHS and isinstance(self.months, int) else None

    def after(self, date: datetime.date) -> datetime.date:
        if self.calendar_months is not None:
            return date + relativedelta(months=self.calendar_months)
        if self.is_in_business_days:
            return datetime.date.fromisoformat(str(busday_offset(date, self.days, roll="backward")))
        return date + self.days * DAY

    def __str__(self) -> str:
        return f"{self.count:g} {'business ' * self.is_in_business_days}{self.unit}{'s' * (self.count != 1)}"


def find_periods(text: str, start: int = 0) -> list[Period]:
    periods = []
    for match in PATTERNS["length"].finditer(text, start):
        *number, unit = re.findall(r"[a-z]+|\d+(?:\.\d)?", match[0].lower())
        is_in_business_days = unit.startswith("day") and number[-1] in ("business", "working")
        period = Period(*match.span(), _count(number), unit.removesuffix("s"), is_in_business_days)
        # "The first day of the month" is no length of time, and "2024 calendar year" is a date.
        is_ordinal = re.match(r"first|second|third|\w+th\b|\d+(?:st|nd|rd)", match[0].lower())
        if (
            not is_ordinal or "anniversary" in text[match.start() :][:40].lower()
        ) and period.months <= 12_000:
            periods.append(period)
    return periods


def whole_months(first_day: datetime.date, last_day: datetime.date) -> int:
    length = relativedelta(last_day + DAY, first_day)
    return 12 * length.years + length.months


def _count(parts: list[str]) -> float:
    if digits := [part for part in parts if part[0].isdigit()]:
        return float(digits[0])
    count = 0
    for part in parts:
        if part == "hundred":
            count *= 100
        elif part != "a" or len(parts) == 1:
            count += NUMBERS.get(part, 0)
    return count or 1
