"""Values as people read them."""

import datetime
import re
from decimal import Decimal

from ...core.text import capitalised
from ...core.wording import counted

LONGEST_HEADING = 90
CITATION = re.compile(r" ?\[(\d{1,4})\]")
ID = re.compile(r"\b[0-9a-f]{32}\b")
FOR_A_TERMINAL = re.compile(r"`|^List th|\s--?[a-z]+\b")
GONE = "That is no longer there. Someone may have removed it."


def without_commands(message: str) -> str:
    """Leave out what an error says for a terminal: commands, options and ids."""
    first, *rest = re.split(r"(?<=\.)\s+", message)
    if ID.search(first):
        return GONE
    return " ".join([first, *(each for each in rest if not (FOR_A_TERMINAL.search(each) or ID.search(each)))])


def number(value: float) -> str:
    """With every digit that it has, but for the noise of floating point."""
    return f"{value:,}" if isinstance(value, int) else f"{Decimal(f'{value:.14g}'):,f}"


def day(date: datetime.date | None) -> str:
    return f"{date.day} {date:%b %Y}" if date else ""


def ago(moment: datetime.datetime | None) -> str:
    """True in every time zone, which a time of day is not."""
    if moment is None:
        return ""
    passed = datetime.datetime.now(datetime.UTC) - moment
    if passed.days >= 7 or passed.days < -1:
        return day(moment)
    for unit, seconds in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if passed.total_seconds() >= seconds:
            return f"{counted(int(passed.total_seconds() // seconds), unit)} ago"
    return "just now"


def percent(share: float) -> str:
    return f"{share:.0%}"


def label(name: str | None) -> str:
    """WORKS_AT as "works at"."""
    return (name or "").replace("_", " ").lower()


def numbered(text: str, citations: int) -> list[tuple[str, int | None]]:
    """Each stretch of the text, with the number of the citation that follows it."""
    stretches, start = [], 0
    for found in CITATION.finditer(text):
        if 1 <= int(found[1]) <= citations:
            stretches.append((text[start : found.start()], int(found[1])))
            start = found.end()
    return [*stretches, (text[start:], None)]


def heading_and_lines(short: str, text: str) -> tuple[str, list[str]]:
    """A text that opens with just the short answer gives it its citations, and does not say it twice."""
    opening = re.match(rf"({re.escape(short)}(?:{CITATION.pattern})+)\.(?:\s+|$)", text) if short else None
    if opening is None:  # an answer of whole sentences needs no heading, as the text has them
        is_quoted = len(short) > LONGEST_HEADING or short.endswith(".") or "\n" in short
        return "" if is_quoted else short, text.splitlines()
    return opening[1], text[opening.end() :].splitlines()


FILTERS = {each.__name__: each for each in (number, counted, day, ago, percent, label, capitalised, numbered)}
