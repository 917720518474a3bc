"""Chooses the pairs of a bucket that code cannot settle, which go to a language model."""

from ...extraction.claims.counterparts import judge_facts
from ...extraction.claims.judge import Verdict
from .findings import Link, Pair, StatedFinding
from .judgement import is_copy
from .scope import PASSAGES_APART, Timing, are_comparable, timing

# The rest keep code's result.
MOST_PAIRS_OF_A_BUCKET = 60
CERTAIN = 0.9


def referred(pairs: list[Pair], members: list[StatedFinding], links: list[Link]) -> list[Pair]:
    """Choose the pairs of a bucket that a model is to judge, the nearest in time first."""
    by_ends = {(link.later, link.earlier): link for link in links}
    unsettled = [
        (later, earlier)
        for later, earlier in pairs
        if not _is_settled(later, earlier, by_ends.get((later.id, earlier.id)))
    ]
    position = {finding.id: number for number, finding in enumerate(members)}
    unsettled.sort(key=lambda pair: position[pair[1].id] - position[pair[0].id])
    return unsettled[:MOST_PAIRS_OF_A_BUCKET]


def _is_settled(later: StatedFinding, earlier: StatedFinding, link: Link | None) -> bool:
    if later.fact.lineage and earlier.fact.lineage:
        return True
    if later.document == earlier.document:
        if abs(later.passage - earlier.passage) < PASSAGES_APART:
            return True
    elif later.document.sha256 == earlier.document.sha256:
        return True
    if link:
        return link.type == "EXTENDS" or (link.confidence >= CERTAIN and link.method == "code")
    if is_copy(later, earlier):
        return True
    if not are_comparable(later, earlier):
        return False
    # Figures of other periods are no conflict, and two lower bounds can both hold.
    when = timing(later, earlier)
    return when in (Timing.SUCCESSIVE, Timing.UNRELATED) or (
        later.fact.value is not None and judge_facts(later.fact, earlier.fact) is Verdict.UNKNOWN
    )
