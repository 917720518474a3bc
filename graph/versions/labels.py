"""Reads a file's name, a folder's or a title: what it is called, and what marks it as a version."""

import datetime
import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ...core.extraction import CalendarDate
from ...core.text import stem, words
from ...extraction.language.dates import find_dates

_MARKS = {
    name: frozenset(listed.split())
    for name, listed in tomllib.loads(Path(__file__).with_name("marks.toml").read_text("utf-8")).items()
}
RETIRED, COPIED, LATER = _MARKS["retired"], _MARKS["copied"], _MARKS["later"]
ALL_MARKS = RETIRED | COPIED | LATER

_NUMBER = re.compile(r"(?i)(?<![^\W_])(?:version|revision|rev|ver|v)[ .-]?(\d{1,3}(?:\.\d{1,3})*)(?!\d)")
_DIGITS_OF_A_DATE = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)(?:[-. ]?(?P<month>0[1-9]|1[0-2])(?:[-. ]?"
    r"(?P<day>[0-2]\d|3[01]))?)?(?!\d)"
)
_DOWNLOADED_AGAIN = re.compile(r"\(\d{1,2}\)")
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{2})(?=\d{4})")


@dataclass(frozen=True)
class Label:
    identity: frozenset[str]  # the stems that say which document this is
    marks: frozenset[str] = frozenset()
    number: tuple[int, ...] | None = None  # of its version
    date: CalendarDate | None = None


@lru_cache(maxsize=50_000)
def read_label(text: str, plain: frozenset[str] = frozenset()) -> Label:
    """Split a name or a title into its words, marks, number and date.

    `plain` are words that are no marks here, as "backup" is none in the name of a backup policy.
    """
    text = _DOWNLOADED_AGAIN.sub(" ", _WORD_BREAK.sub(" ", text))
    number = _NUMBER.search(text)
    date, rest = _without_date(_NUMBER.sub(" ", text))
    found = set(words(rest)) - _MARKS["filler"]
    marks = (found & ALL_MARKS) - plain
    return Label(
        identity=frozenset(map(stem, found - marks)),
        marks=frozenset(marks),
        number=tuple(map(int, number[1].split("."))) if number else None,
        date=date,
    )


def plain_words(title: str) -> frozenset[str]:
    """The marks that are ordinary words of a title.

    In brackets, in capitals or after a dash, they mark it.
    """
    running = re.sub(r"\(.*?\)|\[.*?\]|\b[A-Z]{3,}\b| [-–—] \w+$", " ", title)
    return ALL_MARKS & frozenset(words(running))


def _without_date(text: str) -> tuple[CalendarDate | None, str]:
    spelt = next((each for each in find_dates(text.title()) if each.value.precision != "year"), None)
    if spelt:
        return spelt.value, f"{text[: spelt.start]} {text[spelt.end :]}"
    found = _DIGITS_OF_A_DATE.search(text)
    if not found:
        return None, text
    year, month, day = (int(found[part] or 1) for part in ("year", "month", "day"))
    start = datetime.date(year, month, 1) + datetime.timedelta(days=max(day - 1, 0))
    precision = "day" if found["day"] else "month" if found["month"] else "year"
    return CalendarDate(start, precision), _DIGITS_OF_A_DATE.sub(" ", text)
