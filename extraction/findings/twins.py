"""Knows a sentence again in another edition of its document, although a figure or a "not" was changed.

A gist needs a subject, a measure and a period, which most sentences of a long report do not give so plainly.
Between two editions of one report none of that is needed: the rest of the sentence is the same.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ...core.extraction import Finding, Kind
from ...core.ids import make_id
from ...core.text import STOP_WORDS, stem, words
from ..profile import Profile
from ..values import find_dates, last_day
from .cues import CUES, blanked, whole_words, without
from .figures import find_numbers
from .terms import DATA

FEWEST_TERMS = 3
ROUNDING = 0.002
# Letters, contracts and forms share their wording with others of their kind, and differ by right.
ISSUED_ONCE = (Kind.FILING, Kind.REPORT, Kind.PAPER, Kind.POLICY, Kind.PROCESS, Kind.PRICING)
_POLES = [(whole_words(first), whole_words(second)) for first, second in DATA["poles"].items()]
_NOTE_MARK = re.compile(r"(?<!\w)\(\w\)")


@dataclass(frozen=True)
class Point:
    """Something in a sentence that an edition may change."""

    kind: str  # a unit, "date", or which pair of opposites
    value: float
    tolerance: float
    written: str


def with_twins(
    stated: list[Finding], tabled: list[Finding], profile: Profile, owner: str | None
) -> list[Finding]:
    """Each with a key that its counterpart in another edition has too; of a sentence's, only the first."""
    if profile.kind not in ISSUED_ONCE or not (profile.filer or (profile.date and profile.has_title)):
        return stated + tabled
    edition = make_id(*words(profile.title), str(profile.date), None if profile.filer else owner)
    firsts = {finding.citation: finding for finding in reversed(stated)}
    frames = [_frame(each) if firsts[each.citation] is each else None for each in stated]
    frames += map(_place_in_a_table, tabled)
    # What comes again, as under each of several segments, is known by its turn, of so many.
    totals, turns = Counter(frames), Counter[str | None]()
    findings = []
    for finding, frame in zip(stated + tabled, frames, strict=True):
        turns[frame] += 1
        findings.append(replace(finding, twin=frame and make_id(edition, frame, turns[frame], totals[frame])))
    return findings


def _frame(finding: Finding) -> str | None:
    stems, _ = read_points(finding.citation.quote)
    return " ".join(stems) if len(stems) >= FEWEST_TERMS else None


def _place_in_a_table(finding: Finding) -> str | None:
    gist = finding.gist
    if gist is None or gist.line is None:
        return None
    return f"{gist.measure}, {gist.unit}, {gist.period_end}, {gist.duration_months}"


def read_points(quote: str) -> tuple[list[str], list[Point]]:
    """The stems that stay, and the points that may change."""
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
    points.append(Point("denial", denials, 0, "denied" if denials else "affirmed"))
    stems = [stem(word) for word in words(without("denial", text)) if word not in STOP_WORDS]
    return [DATA["irregular"].get(each, each) for each in stems], points
