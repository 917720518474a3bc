"""Knows a sentence again in another edition of its document, although a figure or a "not" was changed.

A gist needs a subject, a measure and a period, which most sentences of a long report do not give so plainly.
Between two editions of one report none of that is needed: the rest of the sentence is the same.
"""

from collections import Counter
from dataclasses import replace

from ...core.extraction import Finding, Kind
from ...core.ids import make_id
from ...core.text import words
from ..profile import Profile
from .points import read_points

FEWEST_TERMS = 3
# Letters, contracts and forms share their wording with others of their kind, and differ by right.
ISSUED_ONCE = (Kind.FILING, Kind.REPORT, Kind.PAPER, Kind.POLICY, Kind.PROCESS, Kind.PRICING)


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
