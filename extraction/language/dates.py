"""Finds calendar dates. One that is relative, or has no year, has no value and is left out."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta

from ...core.extraction import CalendarDate
from ...core.languages import foreign_language
from ...core.text import STOP_WORDS
from .locales import month_named

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_QUARTERS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

_MONTH = (
    r"(?P<month>(?=[A-Z])(?ai:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?))\.?"
)
_DAY = r"(?P<day>[0-3]?\d)(?i:\s?(?:st|nd|rd|th))?"
_YEAR = r"(?P<year>1\d{3}|20\d\d)(?!\d)"
_ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)\b"
_NUMERIC = re.compile(
    r"(?<![\w./-])(?P<first>[0-3]?\d)(?P<mark>[./-])(?P<second>[0-3]?\d)(?P=mark)"
    r"(?P<year>(?:19|20)\d\d|\d\d)(?![\w/]|[.-]\d)"
)
_DATE_CUE = re.compile(r"(?i)\b(?:date[ds]?|datum|on|due|until|issued|signed|effective)\W{1,3}$")
_NUMBERING_CUE = re.compile(r"(?i)(?:\b(?:version|release|rev|v|section|clause|paragraph|no|code)|§)\W{0,3}$")
_IN_THE_US = re.compile(r", [A-Z]{2} \d{5}(?:-\d{4})?\b|\(\d{3}\) \d{3}-\d{4}\b")
_FISCAL = re.compile(r"FY|[Ff]iscal")
_YEAR_END = re.compile(
    rf"\b(?i:(?:fiscal|financial) year|years?(?= ended))(?: \d{{4}})?,? (?:which |that )?"
    rf"(?i:end(?:s|ed|ing)?|runs from [^.]{{3,20}} to)(?: is| on| in|:)? (?:(?P<before>[0-3]?\d)(?:st|th)? )?"
    rf"{_MONTH}(?: (?P<after>[0-3]?\d)\b)?"
)
# The most precise first: a later pattern cannot take text from an earlier one.
_PATTERNS = (
    re.compile(rf"(?<![\w/-]){_YEAR}[-/](?P<month>[01]\d)[-/](?P<day>[0-3]\d)(?!\d)"),
    re.compile(rf"\b{_MONTH}\s*{_DAY}(?:\s*,\s*|\s+){_YEAR}"),
    re.compile(rf"\b{_DAY}(?:\s+(?i:day\s+)?(?i:of)\s+|\.?\s+|-){_MONTH}(?:\s*,\s*|\s+|-){_YEAR}"),
    re.compile(rf"\b{_DAY}-{_MONTH}-{_ANY_YEAR}"),
    _NUMERIC,
    re.compile(
        rf"(?<![\w./-]){_YEAR}(?:/|\.(?=\d\d\.\d\d))(?P<month>[01]?\d)[./](?P<day>[0-3]?\d)(?![\w/]|\.\d)"
    ),
    re.compile(rf"\b{_MONTH},?\s+(?:of\s+)?{_YEAR}"),
    re.compile(rf"\bQ(?P<quarter>[1-4])(?:[ /-]?(?:FY ?|['’])|(?:[ /-]| of )(?=\d{{4}})){_ANY_YEAR}"),
    re.compile(rf"\b(?P<quarter>[1-4])Q ?(?:FY ?|['’])?{_ANY_YEAR}"),
    re.compile(rf"\bFY ?{_ANY_YEAR}[ -]Q(?P<quarter>[1-4])\b"),
    re.compile(rf"\b{_YEAR}[ -]?Q(?P<quarter>[1-4])\b"),
    re.compile(
        rf"(?ai)\b(?P<quarter>{'|'.join(_QUARTERS)})[ -]quarter,? (?:of )?(?:fiscal (?:year )?)?{_YEAR}"
    ),
    re.compile(rf"\b(?:FY ?|[Ff]iscal (?:[Yy]ear )?(?=\d{{4}})){_ANY_YEAR}"),
)
_NAME = r"(?P<name>[^\W\d_][^\s\d,]{1,14})"
_ASIAN_YEAR = r"(?P<year>1\d{3}|20\d\d|[１２][０-９]{3})"
BUDDHIST_ERA = 543  # by which Thailand counts its years
# In other languages: "4. März 2025", "4 de marzo de 2025", "2025. március 4.", "2025年3月4日".
_FOREIGN_PATTERNS = (
    re.compile(
        rf"(?<![\d.,])(?P<day>[0-3]?\d)(?:\.|º|°|er)?\s+(?:de\s+)?{_NAME},?\s+(?:del?\s+|พ\.ศ\.\s?)?"
        r"(?P<year>1\d{3}|2[05]\d\d|[١٢][٠-٩]{3})(?!\d)"
    ),
    re.compile(rf"(?<!\d){_YEAR}\. {_NAME} (?P<day>[0-3]?\d)\b"),
    re.compile(rf"(?<!\d){_ASIAN_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日号일])?"),
    re.compile(rf"\b(?P<day>[0-3]?\d) tháng (?P<month>\d\d?),? (?:năm )?{_YEAR}"),
)
_FOREIGN_MONTH = re.compile(rf"(?<!\w){_NAME}\s+(?:del?\s+)?{_YEAR}")
_ASIAN_BARE_YEAR = re.compile(rf"(?<![\d.,]){_ASIAN_YEAR} ?[年년]")
_BARE_YEAR = re.compile(rf"(?<![\w$€£¥#./:]){_YEAR}(?![\w%/]|[.,:]\d)")
_NUMBER_BEFORE = re.compile(r"(?:\b[A-Z]{2,}[ -]|\b(?i:no\.|number|suite|box|room|section|rule|port|page) )$")
_COUNTED_THING = re.compile(r" (?:(?!was|has|is|as|its|his|this)[a-z]+s|people|staff|k?m|kg|GMT|UTC)\b")
_YEAR_CUE = re.compile(r"(?i)\b(?:in|since|during|until|the|fiscal|early|late|and|year|its|our) $")
_HAS_DIGITS, _FOUR_DIGITS = re.compile(r"\d\d"), re.compile(r"\d{4}")


@dataclass(frozen=True)
class WrittenDate:
    start: int
    end: int
    value: CalendarDate
    is_ambiguous: bool = False  # 03/04/2025, in a document that does not show its order


def find_dates(text: str, day_first: bool | None = None, year_end: int = 12) -> list[WrittenDate]:
    """Find the dates in a text.

    In the order of the text, without overlaps. An unsettled 03/04/2025 is read day first. `year_end` is the
    last month of the fiscal year, by which "FY24" and "Q3 FY24" are placed.
    """
    if not _HAS_DIGITS.search(text):
        return []
    matches = [match for pattern in _PATTERNS for match in pattern.finditer(text)]
    if _FOUR_DIGITS.search(text):
        matches = [*(match for pattern in _FOREIGN_PATTERNS for match in pattern.finditer(text)), *matches]
        matches += [*_FOREIGN_MONTH.finditer(text), *_ASIAN_BARE_YEAR.finditer(text)]
    matches += filter(_is_year, _BARE_YEAR.finditer(text))
    found: list[WrittenDate] = []
    taken: set[int] = set()
    for match in matches:
        if taken.isdisjoint(range(*match.span())) and (date := _written_date(match, day_first, year_end)):
            found.append(date)
            taken.update(range(date.start, date.end))
    return sorted(found, key=lambda date: date.start)


def settle_day_order(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first, by the dates that can be read in one way only, or else by an address."""
    numeric: set[bool] = set()
    spelled: set[bool] = set()
    placed: set[bool] = set()
    for text in filter(_HAS_DIGITS.search, texts):
        for match in filter(_is_date, _NUMERIC.finditer(text)):
            if max(int(match["first"]), int(match["second"])) > 12:
                numeric.add(int(match["first"]) > 12)
        if _PATTERNS[1].search(text):
            spelled.add(False)
        if _PATTERNS[2].search(text):
            spelled.add(True)
        if _IN_THE_US.search(text):
            placed.add(False)
    orders = numeric or spelled or placed
    return orders.pop() if len(orders) == 1 else None


def settle_year_end(texts: Iterable[str]) -> int:
    """The month in which the texts say that the fiscal year ends, or else December."""
    months: Counter[int] = Counter()
    for match in (match for text in texts if "ear" in text for match in _YEAR_END.finditer(text)):
        # A year of 52 weeks may end in the first days of the next month.
        is_over = int(match["before"] or match["after"] or 31) <= 7
        months[(_MONTHS.index(match["month"][:3].lower()) - is_over) % 12 + 1] += 1
    return months.most_common(1)[0][0] if months else 12


def last_day(date: CalendarDate) -> datetime.date:
    if date.precision == "day":
        return date.start
    return date.start + relativedelta(months={"month": 1, "quarter": 3, "year": 12}[date.precision], days=-1)


def _is_date(match: re.Match[str]) -> bool:
    """Whether digits are a date. With a year of two, they may be a version, a clause or a bank's code."""
    if len(match["year"]) == 4 or match["mark"] == "/":
        return True
    before = match.string[max(0, match.start() - 16) : match.start()]
    is_padded = match["mark"] == "." and len(match[0]) == 8
    return bool(_DATE_CUE.search(before)) or (is_padded and not _NUMBERING_CUE.search(before))


def _is_year(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 12) : match.start()]
    if _YEAR_CUE.search(before):
        return True
    return not (_NUMBER_BEFORE.search(before) or _COUNTED_THING.match(match.string, match.end()))


def _written_date(match: re.Match[str], day_first: bool | None, year_end: int) -> WrittenDate | None:
    try:
        if match.re is _NUMERIC:
            return _numeric_date(match, day_first) if _is_date(match) else None
        if "name" in match.re.groupindex:
            return _foreign_date(match)
        value = _value(match.groupdict())
        if _FISCAL.search(match[0]):  # such a year is named for the one in which it ends
            value = CalendarDate(value.start + relativedelta(months=year_end - 12), value.precision)
        return WrittenDate(match.start(), match.end(), value)
    except ValueError:  # the 31st of February
        return None


def _foreign_date(match: re.Match[str]) -> WrittenDate | None:
    """Read a date with a foreign month. Without a day, "Mars 2020" is a date only in a French sentence."""
    parts, name = match.groupdict(), match["name"]
    has_day = "day" in parts
    is_english = name.lower() in STOP_WORDS or re.fullmatch(_MONTH, name)
    if is_english or not (has_day or foreign_language(match.string)):
        return None
    if (month := month_named(name, match.string, in_any_language=has_day)) is None:
        return None
    year = int(match["year"])
    year -= BUDDHIST_ERA * (year >= 2500 and "\u0e01" <= name[0] <= "\u0e7f")
    return WrittenDate(*match.span(), _value(parts | {"month": str(month), "year": str(year)}))


def _numeric_date(match: re.Match[str], day_first: bool | None) -> WrittenDate:
    first, second = int(match["first"]), int(match["second"])
    if max(first, second) > 12:
        day_first = first > 12
    elif match["mark"] == ".":
        day_first = True
    day, month = (second, first) if day_first is False else (first, second)
    value = CalendarDate(datetime.date(_full_year(match["year"]), month, day), "day")
    return WrittenDate(match.start(), match.end(), value, is_ambiguous=day_first is None and day != month)


def _value(parts: dict[str, str]) -> CalendarDate:
    year = _full_year(parts["year"])
    if quarter := parts.get("quarter"):
        number = _QUARTERS.get(quarter.lower()) or int(quarter)
        return CalendarDate(datetime.date(year, 3 * number - 2, 1), "quarter")
    if "month" not in parts:
        return CalendarDate(datetime.date(year, 1, 1), "year")
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"][:3].lower()) + 1
    if not parts.get("day"):
        return CalendarDate(datetime.date(year, month, 1), "month")
    return CalendarDate(datetime.date(year, month, int(parts["day"])), "day")


def _full_year(written: str) -> int:
    year = int(written)
    if year >= 100:
        return year
    return year + (2000 if year < 70 else 1900)
