"""Knows a sentence again in another edition of its document, although a figure or a "not" was changed.

A gist needs a subject, a measure and a period, which most sentences of a long report do not give so plainly.
Between two editions of one report none of that is needed: the rest of the sentence is the same.
"""

import re
from collections import Counter
from dataclasses import replace

from ...core.extraction import Finding, Kind
from ...core.ids import make_id
from ...core.text import words
from ..profile import Profile
from .points import Wording, read_wording

FEWEST_TERMS = 3
# Letters, contracts and forms share their wording with others of their kind, and differ by right.
ISSUED_ONCE = (Kind.FILING, Kind.REPORT, Kind.PAPER, Kind.POLICY, Kind.PROCESS, Kind.PRICING)
# A company files one of these for a period, so even another name is a change. Two other reports with one
# title and date may well be about two sites.
_ONE_A_PERIOD = re.compile(r"Form (?:10-[KQ]|[24]0-F)\b.*\d{4}")


def with_twins(
    stated: list[Finding], tabled: list[Finding], profile: Profile, owner: str | None
) -> list[Finding]:
    """Each with a key that its counterpart in another edition has too; of a sentence's, only the first."""
    if profile.kind not in ISSUED_ONCE or not (profile.filer or (profile.date and profile.has_title)):
        return stated + tabled
    edition = make_id(*words(profile.title), str(profile.date), None if profile.filer else owner)
    firsts = {finding.citation: finding for finding in reversed(stated)}
    wordings = [
        read_wording(each.citation.quote) if firsts[each.citation] is each else None for each in stated
    ]
    frames = _frames(wordings, names_may_change=bool(profile.filer and _ONE_A_PERIOD.search(profile.title)))
    frames += map(_place_in_a_table, tabled)
    # What comes again, as under each of several segments, is known by its turn, of so many.
    totals, turns = Counter(frames), Counter[str | None]()
    findings = []
    for finding, frame in zip(stated + tabled, frames, strict=True):
        turns[frame] += 1
        findings.append(replace(finding, twin=frame and make_id(edition, frame, turns[frame], totals[frame])))
    return findings


def _frames(wordings: list[Wording | None], names_may_change: bool) -> list[str | None]:
    """Names stay in the frames of sentences that nothing else tells apart."""
    full = [each and _frame(each.stems) for each in wordings]
    if not names_may_change:
        return full
    bare = [each and _frame(each.stems_beside_names) for each in wordings]
    counts = Counter(bare)
    return [short if short and counts[short] == 1 else long for short, long in zip(bare, full, strict=True)]


def _frame(stems: list[str]) -> str | None:
    return " ".join(stems) if len(stems) >= FEWEST_TERMS else None


def _place_in_a_table(finding: Finding) -> str | None:
    gist = finding.gist
    if gist is None or gist.line is None:
        return None
    return f"{gist.measure}, {gist.unit}, {gist.period_end}, {gist.duration_months}"
