"""Which is earlier, larger or older: a question is put for each side, and code compares the answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...core.text import STOP_WORDS, capitalised
from ...extraction.findings.figures import NUMBER_WORDS, find_figures
from ...extraction.values.dates import find_dates, last_day
from ..retrieval.index import Index
from .english import AUXILIARY, ENGLISH
from .nested import answer_part
from .results import Found
from .sides import Sides

Scale = dict[str, Any]
_AGE: Scale = next(each for each in ENGLISH["scale"] if "older" in each["words"])
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


@dataclass(frozen=True)
class Value:
    """A range, since "1960" may be any day of that year."""

    low: float
    high: float
    unit: str | None = None


@dataclass(frozen=True)
class Measured:
    found: Found
    values: list[Value]  # several where the sources disagree


def scale_of(sides: Sides) -> Scale | None:
    return next((each for each in ENGLISH["scale"] if re.search(rf"\b({each['words']})\b", sides.rest)), None)


def compare(index: Index, sides: Sides, scale: Scale) -> Found | None:
    for first, second in _measurements(index, sides, scale):
        orders = {_order(a, b) for a, b in product(first.values, second.values)}
        if None in orders:
            continue
        winners = [sides.names[(order > 0) != (scale["wins"] == "high")] for order in orders if order]
        if sides.wants_yes_or_no:
            answers = {"yes" if winner == sides.names[0] else "no" for winner in winners} or {"no"}
        else:
            answers = set(winners) or {"neither"}
        steps = first.found.steps + second.found.steps
        return Found(
            tuple(sorted(answers)), steps, len(answers) > 1, working(sides, first.found, second.found)
        )
    return None


def working(sides: Sides, *found: Found) -> str:
    values = [" or ".join(each.answers).rstrip(".") for each in found]
    line = "; ".join(
        f"{sides.subject(name)}: {value}" for name, value in zip(sides.names, values, strict=True)
    )
    return f"{capitalised(line)}."


def _measurements(index: Index, sides: Sides, scale: Scale) -> Iterator[tuple[Measured, Measured]]:
    subjects = [sides.subject(name) for name in sides.names]
    if scale["measure"] == "interval":
        first, second = (_interval(index, scale["asks"], subject) for subject in subjects)
        if first and second:
            yield first, second
        return
    for wording in _wordings(sides, scale):
        first = _measured(index, wording, subjects[0], scale["measure"])
        if first and (second := _measured(index, wording, subjects[1], scale["measure"])):
            yield first, second


def _wordings(sides: Sides, scale: Scale) -> Iterator[str]:
    before, comparative, after = _around(sides.rest, scale["words"])
    auxiliary = re.search(rf"\b({AUXILIARY})\b", before)
    verb = " ".join(word for word in before.split() if word not in STOP_WORDS or word in ("out", "up", "off"))
    noun = re.sub(r"^(number|amount) of |\b(than|to date)\b.*", "", after).strip()
    if not noun and (attribute := re.search(r"\bthe ([a-z ]+?) $", before)):  # "is the budget larger"
        noun, verb = attribute[1], ""
    adjectives = (word for word, stems in ENGLISH["adjectives"].items() if re.match(stems, comparative))
    parts = {
        "AUXILIARY": auxiliary[0] if auxiliary and (verb or auxiliary[0] not in ("has", "had")) else "does",
        "REST": verb,
        "VERB": verb or "have",
        "NOUN": noun,
        "ADJECTIVE": next(adjectives, "large"),
    }
    if not auxiliary:
        parts["AUXILIARY"] = "did"
    for wording in _asks(sides, scale):
        if "REST" in wording and not verb:
            # "the earlier deadline", or no more than "which was first"
            yield from [f"When is the {noun} of X?"] if noun else _asks(sides, _AGE)
        elif ("NOUN" in wording) == bool(noun) or not re.search("NOUN|ADJECTIVE", wording):
            yield re.sub("|".join(parts), lambda slot: parts[slot[0]], wording)


def _asks(sides: Sides, scale: Scale) -> list[str]:
    return scale.get("asks_of_people", scale["asks"]) if sides.are_people else scale["asks"]


def _around(rest: str, words: str) -> tuple[str, str, str]:
    found = re.search(rf"\b({words})\b", rest)
    assert found
    return rest[: found.start()], found[0], rest[found.end() :].strip()


def _measured(index: Index, wording: str, subject: str, measure: str) -> Measured | None:
    found = answer_part(index, re.sub(r"\bX\b", lambda _: subject, wording, count=1))
    values = [_value(answer, measure) for answer in found.answers] if found else []
    known = [value for value in values if value]
    return Measured(found, known) if found and known else None


def _interval(index: Index, wordings: list[str], subject: str) -> Measured | None:
    start, end = (_measured(index, wording, subject, "date") for wording in wordings)
    if not start or not end:
        return None
    length = (end.values[0].low + end.values[0].high - start.values[0].low - start.values[0].high) / 2
    written = f"{start.found.answers[0]} to {end.found.answers[0]}"
    return Measured(Found((written,), start.found.steps + end.found.steps), [Value(length, length)])


def _value(answer: str, measure: str) -> Value | None:
    if measure == "date":
        dates = [date.value for date in find_dates(answer)]
        return Value(dates[0].start.toordinal(), last_day(dates[0]).toordinal()) if dates else None
    figures = find_figures(f": {answer}")
    if figures:
        return Value(figures[0].value, figures[0].value, figures[0].unit)
    number = _NUMBER.search(answer)
    size = float(number[0].replace(",", "")) if number else NUMBER_WORDS.get(answer.split()[0].lower())
    return None if size is None else Value(size, size)


def _order(a: Value, b: Value) -> int | None:
    """1 if `a` is the greater. None if the two cannot be told apart, as euros and dollars cannot."""
    if a.unit != b.unit:
        return None
    if a.low > b.high or a.high < b.low:
        return 1 if a.low > b.high else -1
    return 0 if a.low == a.high == b.low == b.high else None
