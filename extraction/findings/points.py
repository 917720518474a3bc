"""What an edition may change in a sentence: its figures, dates, opposites, denials and names."""

import re
from dataclasses import dataclass

from ...core.text import STOP_WORDS, stem, words
from ..values import find_dates, last_day
from .cues import CUES, blanked, whole_words, without
from .figures import find_numbers
from .terms import DATA

ROUNDING = 0.002
_POLES = [(whole_words(first), whole_words(second)) for first, second in DATA["poles"].items()]
_NOTE_MARK = re.compile(r"(?<!\w)\(\w\)")
# Not the first word, which has a capital anyway.
_NAME = re.compile(r"(?<=[a-z,] )[a-z]?[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)*")


@dataclass(frozen=True)
class Point:
    """Something in a sentence that an edition may change."""

    kind: str  # a unit, "date", or which pair of opposites
    value: float
    tolerance: float
    written: str


@dataclass(frozen=True)
class Wording:
    rest: str  # the sentence without its points
    points: list[Point]

    @property
    def names(self) -> list[str]:
        return _NAME.findall(self.rest)

    @property
    def stems(self) -> list[str]:
        return _stems(self.rest)

    @property
    def stems_beside_names(self) -> list[str]:
        return _stems(_NAME.sub("", self.rest))


def read_wording(quote: str) -> Wording:
    text = _NOTE_MARK.sub("", " ".join(CUES["connective"].sub("", quote, count=1).split()))
    points = []
    for date in find_dates(text):
        days = date.value.start.toordinal(), last_day(date.value).toordinal()
        points.append(Point("date", sum(days) / 2, (days[1] - days[0]) / 2, text[date.start : date.end]))
        text = blanked(text, date.start, date.end)
    for figure in find_numbers(text):
        # "About" stands in both editions, and so excuses no difference between them.
        rounding = min(figure.tolerance, abs(figure.value) * ROUNDING)
        points.append(Point(figure.unit or "count", figure.value, rounding, text[figure.start : figure.end]))
        text = blanked(text, figure.start, figure.end)
    for number, poles in enumerate(_POLES):
        found = sorted(
            (each.start(), side, each[0]) for side, pole in enumerate(poles) for each in pole.finditer(text)
        )
        points += [Point(f"poles {number}", side, 0, written) for _, side, written in found]
        text = poles[1].sub(f"pole{number}", poles[0].sub(f"pole{number}", text))
    denials = len(CUES["denial"].findall(text))
    points.append(Point("denial", denials, 0, _as_denied(denials)))
    return Wording(text, points)


def _as_denied(denials: int) -> str:
    return {0: "affirmed", 1: "denied", 2: "denied twice"}.get(denials, f"denied {denials} times")


def _stems(text: str) -> list[str]:
    stems = [stem(word) for word in words(without("denial", text)) if word not in STOP_WORDS]
    return [DATA["irregular"].get(each, each) for each in stems]
