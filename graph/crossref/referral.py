"""Chooses the pairs of a bucket that code cannot settle, which go to Gemini."""

from ...core.documents import was_sent_to_gemini
from .claims import Claim, Link
from .comparison import PASSAGES_APART, Outcome, Timing, are_comparable, outcome, timing
from .judgement import Pair, is_copy

# Of the 1,770 pairs of a full bucket. The rest keep code's result.
MOST_PAIRS_OF_A_BUCKET = 60
CERTAIN = 0.9


def referred(pairs: list[Pair], members: list[Claim], links: list[Link]) -> list[Pair]:
    """It depends on the bucket alone. `members` is in order of time, and the nearest pairs come first."""
    by_ends = {(link.later, link.earlier): link for link in links}
    unsettled = [
        (later, earlier)
        for later, earlier in pairs
        if _may_be_sent(later, earlier)
        and not _is_settled(later, earlier, by_ends.get((later.id, earlier.id)))
    ]
    position = {claim.id: number for number, claim in enumerate(members)}
    unsettled.sort(key=lambda pair: position[pair[1].id] - position[pair[0].id])
    return unsettled[:MOST_PAIRS_OF_A_BUCKET]


def _may_be_sent(later: Claim, earlier: Claim) -> bool:
    """A document that was read on this machine alone is judged there too."""
    return was_sent_to_gemini(later.extractor) and was_sent_to_gemini(earlier.extractor)


def _is_settled(later: Claim, earlier: Claim, link: Link | None) -> bool:
    if later.gist.lineage and earlier.gist.lineage:
        return True
    if later.document == earlier.document:
        if abs(later.passage - earlier.passage) < PASSAGES_APART:
            return True
    elif later.sha256 == earlier.sha256:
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
        later.gist.value is not None and outcome(later.gist, earlier.gist) is Outcome.UNRELATED
    )
