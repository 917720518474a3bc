"""Judges a sentence against its counterpart in another edition of the same document."""

import re

from ...core.text import shortened, stems
from ...extraction.findings.points import Point, Wording, read_wording
from .claims import Claim, Link
from .comparison import Outcome, outcome
from .explanations import conflict

CONFIDENCE = 0.9
LONGEST_TOPIC = 70


def are_twins(later: Claim, earlier: Claim) -> bool:
    return later.twin is not None and later.twin == earlier.twin and later.document != earlier.document


def between_editions(later: Claim, earlier: Claim) -> Link | None:
    """None if they say the same: one was copied from the other, and is no support."""
    if later.gist.line:
        return _between_tables(later, earlier)
    before, after = read_wording(earlier.quote), read_wording(later.quote)
    changes = [
        f"{old.written} against {new.written}"
        for kind in dict.fromkeys(point.kind for point in before.points)
        for old, new in _differing(kind, before.points, after.points)
    ]
    changes += _other_names(before, after)
    if not changes:
        return None
    explanation = f"“{shortened(earlier.text, LONGEST_TOPIC)}”: {'; '.join(dict.fromkeys(changes))}"
    return Link(later.id, "CONTRADICTS", earlier.id, CONFIDENCE, explanation, "code")


def _between_tables(later: Claim, earlier: Claim) -> Link | None:
    """By their digits, as an edition in plain text may have lost the table's scale and the brackets."""
    digits = [re.sub(r"\D", "", claim.gist.written or "") for claim in (later, earlier)]
    if digits[0] == digits[1] or outcome(later.gist, earlier.gist) is not Outcome.OPPOSED:
        return None
    return Link(later.id, "CONTRADICTS", earlier.id, CONFIDENCE, conflict(later, earlier), "code")


def _other_names(before: Wording, after: Wording) -> list[str]:
    """A name that was only shortened, lengthened or moved is the same."""
    if len(before.names) != len(after.names) or sorted(before.stems) == sorted(after.stems):
        return []
    pairs = zip(before.names, after.names, strict=True)
    return [
        f"{old} against {new}"
        for old, new in pairs
        if not (stems(old) <= stems(new) or stems(new) <= stems(old))
    ]


def _differing(kind: str, before: list[Point], after: list[Point]) -> list[tuple[Point, Point]]:
    """Where one has a number more, such as a page's or a footnote's, they cannot be paired."""
    olds, news = ([point for point in side if point.kind == kind] for side in (before, after))
    if len(olds) != len(news):
        return []
    pairs = zip(olds, news, strict=True)
    return [
        (old, new) for old, new in pairs if abs(old.value - new.value) > max(old.tolerance, new.tolerance)
    ]
