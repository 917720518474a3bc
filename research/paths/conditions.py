"""Reads "this year", "before March 2026" and "over €1 million"."""

import datetime
import math
import re

from ...core.extraction import CalendarDate
from ...extraction.language.dates import find_dates, last_day
from ...extraction.language.money import find_amounts
from .plans import Amounts, Days

_DAY = datetime.timedelta(days=1)
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_RELATIVE = re.compile(r"(?:the )?(this|current|next|coming|last|previous) (month|quarter|year)")
_ROLLING = re.compile(r"(?:the )?(next|coming|last|past) (\d{1,3}|[a-z]+) (day|week|month|year)s")
_HALF = re.compile(r"(?:the )?(?:(first|second) half(?: of)?|h([12])) (.+)")
_END_OF = re.compile(r"(?:the )?end of (.+)")
_RANGE = re.compile(r"(?:between|from) (.+) (?:and|to) (.+)")
_PLAIN_NUMBER = re.compile(r"\d[\d,.]* ?(?:k|m|bn|thousand|million|billion)?")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def condition(bound: str, text: str, today: datetime.date) -> Days | Amounts | None:
    """Read a condition on a date or an amount, which must be all of `text`. `bound` is from wordings.toml."""
    text = text.casefold()
    if days := _days(text, today):
        return _bounded_days(bound, days)
    return _amounts(bound, text)


def _bounded_days(bound: str, days: Days) -> Days:
    earliest, latest = datetime.date.min, datetime.date.max
    return {
        "within": days,
        "below": Days(earliest, days.first - _DAY),
        "up_to": Days(earliest, days.last),
        "above": Days(days.last + _DAY, latest),
        "at_least": Days(days.first, latest),
    }[bound]


def _days(text: str, today: datetime.date) -> Days | None:
    if text in ("today", "now"):
        return Days(today, today)
    if found := _RELATIVE.fullmatch(text):
        length = _MONTHS[found[2]]
        shift = {"next": 1, "coming": 1, "last": -1, "previous": -1}.get(found[1], 0)
        first = _months_later(today.replace(month=1, day=1), ((today.month - 1) // length + shift) * length)
        return Days(first, _months_later(first, length) - _DAY)
    if found := _ROLLING.fullmatch(text):
        return _rolling(found, today)
    if (found := _HALF.fullmatch(text)) and (year := _days(found[3], today)):
        middle = _months_later(year.first, 6)
        is_first = found[1] == "first" or found[2] == "1"
        return Days(year.first, middle - _DAY) if is_first else Days(middle, year.last)
    if (found := _END_OF.fullmatch(text)) and (
        days := _days(re.sub("^(the )?year$", "this year", found[1]), today)
    ):
        return Days(days.last, days.last)
    if (found := _RANGE.fullmatch(text)) and (last := _days(found[2], today)):
        first = _days(found[1], today) or _days(f"{found[1]} {last.last.year}", today)
        return first and Days(first.first, last.last)
    return _written_days(text.removeprefix("the "))


def _written_days(text: str) -> Days | None:
    # The reader of dates knows "May" from "may" by its capital.
    for date in find_dates(text.upper()):
        if (date.start, date.end) == (0, len(text)):
            return Days(date.value.start, last_day(date.value))
    return None


def _rolling(found: re.Match[str], today: datetime.date) -> Days | None:
    if not (found[2].isdecimal() or found[2] in _NUMBERS):
        return None
    count = int(found[2]) if found[2].isdecimal() else _NUMBERS.index(found[2]) + 2
    count *= 1 if found[1] in ("next", "coming") else -1
    if found[3] in _MONTHS:
        other = _months_later(today, count * _MONTHS[found[3]])
    else:
        other = today + count * (7 if found[3] == "week" else 1) * _DAY
    return Days(min(today, other), max(today, other))


def _months_later(date: datetime.date, months: int) -> datetime.date:
    year, month = divmod(date.year * 12 + date.month - 1 + months, 12)
    last = last_day(CalendarDate(datetime.date(year, month + 1, 1), "month"))
    return last.replace(day=min(date.day, last.day))


def _amounts(bound: str, text: str) -> Amounts | None:
    has_currency = not _PLAIN_NUMBER.fullmatch(text)
    written = text if has_currency else f"${text}"
    readings = find_amounts(written) + find_amounts(written.upper())
    money = next((each.value for each in readings if (each.start, each.end) == (0, len(written))), None)
    if money is None:
        return None
    least, most = {
        "within": (money.amount, money.amount),
        "below": (-math.inf, math.nextafter(money.amount, -math.inf)),
        "up_to": (-math.inf, money.amount),
        "above": (math.nextafter(money.amount, math.inf), math.inf),
        "at_least": (money.amount, math.inf),
    }[bound]
    return Amounts(least, most, money.currency if has_currency else None)
