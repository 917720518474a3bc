"""Sets each figure and date of a claim against the one that a text gives in its place."""

import math
import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from ...core.text import STOP_WORDS, stem
from ...extraction.findings.cues import blanked, load_cues
from ...extraction.findings.figures import Figure, find_numbers
from ...extraction.findings.periods import read_period
from ...extraction.values import WrittenDate, find_dates, last_day

CUES = load_cues(Path(__file__).with_name("cues.toml"))
DATE = "date"
_WORD = re.compile(r"[^\W\d_]+|\b(?:19|20)\d\d\b")
_DAYS_A_MONTH = 30.5
_SLIGHTLY = 1e-6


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
    months: int | None = None  # the length of the period that a date ends, where that is stated
    is_label: bool = False  # as in "ISO 9001"

    @property
    def is_bound(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)


@dataclass(frozen=True)
class Match:
    claimed: Value
    stated: Value | None
    fit: Fit


def values_in(text: str) -> list[Value]:
    # "1400 thousand" is no year.
    dates = [_date(date, text) for date in find_dates(text) if not CUES["scale"].match(text, date.end)]
    for date in dates:
        text = blanked(text, date.start, date.end)
    figures = [_figure(figure, text) for figure in find_numbers(text)]
    return sorted(dates + figures, key=lambda value: value.start)


def with_units_in_place(text: str) -> str:
    """ "Cost: £250 thousand" for "Cost (£000): 250", whose "£000" would be taken for the figure."""

    def spelt_out(match: re.Match[str]) -> str:
        scale = next((f" {name}" for name in ("thousand", "million") if match[name]), "")
        return f": {match['currency']}{match['number']}{scale}"

    return CUES["unit_in_heading"].sub(spelt_out, text)


def match_values(claim: str, text: str) -> list[Match]:
    """One for each value of the claim, in its order."""
    claimed, free = values_in(claim), values_in(text)
    of_the_period = _respective(free, claimed) if CUES["respectively"].search(text) else []
    likeness = {
        (ours, theirs): _likeness(ours, claim, theirs, text) + 2 * (theirs in of_the_period)
        for ours in claimed
        for theirs in free
        if _are_of_a_kind(ours, theirs)
    }
    chosen: dict[Value, Value] = {}
    for ours, theirs in sorted(likeness, key=lambda pair: -likeness[pair]):
        if ours not in chosen and theirs not in chosen.values():
            chosen[ours] = theirs
    return [Match(ours, chosen.get(ours), _fit(ours, chosen.get(ours))) for ours in claimed]


def in_the_texts_values(claim: str, text: str, matches: list[Match]) -> str:
    """The claim with the text's own values. A model then judges the words, and code the values."""
    for match in reversed(matches):
        if match.stated:
            written = text[match.stated.start : match.stated.end]
            claim = claim[: match.claimed.start] + written + claim[match.claimed.end :]
    return claim


def _respective(stated: list[Value], claimed: list[Value]) -> list[Value]:
    """Of "$5M and $6M in 2023 and 2024, respectively", the figures that go with the claim's date."""
    dates = [value for value in stated if value.unit == DATE]
    figures = [value for value in stated if value.unit != DATE]
    if not dates or len(figures) % len(dates):
        return []
    asked = [value for value in claimed if value.unit == DATE]
    fits = [any(_fit(ours, date) is Fit.HOLDS for ours in asked) for date in dates]
    return [figure for position, figure in enumerate(figures) if fits[position % len(dates)]]


def _date(date: WrittenDate, text: str) -> Value:
    first, last = date.value.start.toordinal(), last_day(date.value).toordinal()
    if word := CUES["before"].search(text, 0, date.start):
        return Value(word.start(), date.end, DATE, first, -math.inf, first - 1)
    if word := CUES["after"].search(text, 0, date.start):
        return Value(word.start(), date.end, DATE, last, last + 1, math.inf)
    written = read_period(text, date)
    months = written.period.months or None if written.period else None
    word = CUES["preposition"].search(text, 0, written.start)
    return Value(word.start() if word else written.start, date.end, DATE, last, first, last, months)


def _figure(figure: Figure, text: str) -> Value:
    factor, unit = (_DAYS_A_MONTH, "days") if figure.unit == "months" else (1, figure.unit)
    value, slack = figure.value * factor, figure.tolerance * factor
    if CUES["ordinal"].match(text, figure.end):
        for cue, low, high in (("before", -math.inf, value - 1), ("after", value + 1, math.inf)):
            if word := CUES[cue].search(text, 0, figure.start):
                return Value(word.start(), figure.end, unit, value, low, high)
    step = _SLIGHTLY * max(1, abs(value)) if CUES["strict"].match(text[figure.start :]) else 0
    limits = {"min": (value + step, math.inf), "max": (-math.inf, value - step)}
    low, high = limits[figure.bound] if figure.bound else (value - slack, value + slack)
    is_label = unit is None and bool(CUES["label"].search(text, 0, figure.start))
    return Value(figure.start, figure.end, unit, value, low, high, is_label=is_label)


def _are_of_a_kind(ours: Value, theirs: Value) -> bool:
    if ours.is_label != theirs.is_label:
        return ours.middle == theirs.middle
    if ours.unit == theirs.unit:
        return True
    units = {ours.unit, theirs.unit}
    return None in units and not units & {DATE, "%"} and _distance(ours, theirs) < 1


def _fit(ours: Value, theirs: Value | None) -> Fit:
    if theirs is None:
        return Fit.ABSENT
    is_point = ours.is_bound and not theirs.is_bound and ours.unit != DATE
    low, high = (theirs.middle, theirs.middle) if is_point else (theirs.low, theirs.high)
    if ours.low <= low and high <= ours.high:
        return Fit.HOLDS
    if ours.middle == theirs.middle and (ours.low < ours.middle) == (low < ours.middle) and theirs.is_bound:
        return Fit.HOLDS if ours.is_bound else Fit.OPEN
    if ours.unit == DATE or ours.is_bound or theirs.is_bound:
        return Fit.FAILS if high < ours.low or ours.high < low else Fit.OPEN
    is_rounded = ours.low <= theirs.middle <= ours.high or low <= ours.middle <= high
    return Fit.HOLDS if is_rounded else Fit.FAILS


def _likeness(ours: Value, claim: str, theirs: Value, text: str) -> float:
    """Values stand in the same place if the same words are near them. Size settles the rest."""
    near_ours, near_theirs = _neighbours(ours, claim), _neighbours(theirs, text)
    shared = sum(weight * near_theirs.get(word, 0) for word, weight in near_ours.items())
    is_equal = not ours.is_bound and _fit(ours, theirs) is Fit.HOLDS
    return shared + 0.6 * is_equal + 0.3 * (ours.unit == theirs.unit) + 1 / (1 + 5 * _distance(ours, theirs))


def _distance(ours: Value, theirs: Value) -> float:
    if ours.unit == DATE:
        return abs(ours.middle - theirs.middle) / 3650
    return abs(math.log10((abs(ours.middle) + 1) / (abs(theirs.middle) + 1)))


def _neighbours(value: Value, text: str) -> dict[str, float]:
    """The stems around a value, weighted by their nearness."""
    weights: dict[str, float] = {}
    for side in (_WORD.findall(text[: value.start])[::-1], _WORD.findall(text[value.end :])):
        meaningful = [word.lower() for word in side if word.lower() not in STOP_WORDS]
        for steps, word in enumerate(meaningful[:8], start=1):
            weights[stem(word)] = max(weights.get(stem(word), 0), 1 / math.sqrt(steps))
    return weights
