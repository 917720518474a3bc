"""The periods that a question asks for: "Q3 FY24", "nine months ended July 1, 2023", "latest quarter"."""

import re
from dataclasses import dataclass

from ...core.extraction import CalendarDate
from ...extraction.language.dates import find_dates, last_day
from .subjects import Month, Subject, month_of
from .vocabulary import CUES

_NUMBERS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_SPAN = re.compile(
    r"(?i)\b(?:(?P<first>first )?(?P<months>three|six|nine|twelve|3|6|9|12)[ -]months?"
    r"|(?P<weeks>\d\d)[ -]weeks?|(?P<half>first half|h1)|(?P<ytd>year[ -]to[ -]date|ytd)"
    r"|(?P<year>full[ -]year|annual(?:ly)?|yearly|by year|year(?= end(?:ed|ing)))"
    r"|(?P<quarter>quarter(?= end(?:ed|ing))))\b"
)
_RANGE = re.compile(r"(?i)\b(?:from|between)\b.*\b(?:to|and|through|until)\b")
_SINCE = re.compile(r"(?i)\bsince\b")
_FISCAL = re.compile(r"(?i)\bfiscal\b|FY")
_CALENDAR = re.compile(r"(?i)\bcalendar\b")
# Spellings that the reader of dates does not know, and the first quarter of "Q1 and Q2 2025".
_RESPELLINGS = [
    (re.compile(r"(?i)\b([1-4])Q ?(?:FY ?)?((?:20)?\d\d)\b"), r"Q\1 FY\2"),
    (re.compile(r"(?i)\b(?:FY ?|fiscal (?:year )?)((?:20)?\d\d),? Q([1-4])\b"), r"Q\2 FY\1"),
    (re.compile(r"(?i)\bQ([1-4]),? (?:of )?(?:FY ?|fiscal (?:year )?)((?:20)?\d\d)\b"), r"Q\1 FY\2"),
    (re.compile(r"(?i)\b(Q[1-4])( (?:and|to|vs\.?|versus|with) Q[1-4] ((?:FY)?\d{2,4}))\b"), r"\1 \3\2"),
]
YEAR_TO_DATE = -1


@dataclass(frozen=True)
class Timing:
    dates: list[CalendarDate]
    months: int | None  # the duration, if the question gives one
    last_month: int | None  # of the year, for "the first half of 2025"
    is_latest: bool
    is_range: bool
    is_open: bool  # "since 2022"
    is_fiscal: bool
    is_calendar: bool

    def spans(self, subject: Subject) -> list[tuple[Month, Month]]:
        """The first and last month in which a period that is asked for may end."""
        spans = [self._span(date, subject) for date in self.dates]
        if spans and (self.is_range or self.is_open):
            return [
                (min(first for first, _ in spans), 10**6 if self.is_open else max(last for _, last in spans))
            ]
        return spans

    def _span(self, date: CalendarDate, subject: Subject) -> tuple[Month, Month]:
        month = month_of(last_day(date))
        if date.precision in ("day", "month"):
            return month, month
        if date.precision == "quarter" and not (self.is_fiscal or self.is_calendar):
            filed = subject.month_of_file(month % 12 // 3 + 1, date.start.year)
            if filed is not None:
                return filed, filed
        month = month if self.is_calendar else subject.fiscal(month)
        if date.precision == "quarter":
            return month, month
        if self.last_month:
            return month - 12 + self.last_month, month - 12 + self.last_month
        return month - 11, month


def read_timing(text: str) -> tuple[Timing, str]:
    """Read the periods that a question names. Also gives the text, with their words blanked out."""
    for pattern, result in _RESPELLINGS:
        text = pattern.sub(result, text)
    # The reader of dates knows "May" from "may" by its capital.
    capitals = "".join(letter.upper() if letter.isascii() else letter for letter in text)
    dates = find_dates(re.sub(r"FISCAL(?: YEAR)?", lambda found: found[0].lower(), capitals))
    dates += [each for each in find_dates(text) if all(each.end != other.end for other in dates)]
    rest = text
    for date in dates:
        rest = f"{rest[: date.start]}{'|' * (date.end - date.start)}{rest[date.end :]}"
    span = _SPAN.search(rest)
    months = _months(span) if span else None
    timing = Timing(
        dates=[date.value for date in dates],
        months=months,
        last_month=months if span and (span["first"] or span["half"]) else None,
        is_latest=bool(CUES["latest"].search(text)),
        is_range=len(dates) == 2 and bool(_RANGE.search(text)),
        is_open=bool(_SINCE.search(text)),
        is_fiscal=bool(_FISCAL.search(text)),
        is_calendar=bool(_CALENDAR.search(text)),
    )
    return timing, _SPAN.sub("|", rest)


def _months(span: re.Match[str]) -> int:
    if count := span["months"]:
        return _NUMBERS.get(count.lower()) or int(count)
    if span["weeks"]:
        return 3 * round(int(span["weeks"]) / 13)
    return {"half": 6, "ytd": YEAR_TO_DATE, "year": 12, "quarter": 3}[str(span.lastgroup)]
