"""A forecast, a proposal or a supposition neither shows nor denies that something is so."""

from ...extraction.findings.cues import has
from .excerpts import content_of
from .signs import Comparison
from .values import CUES


def differs_in_certainty(pair: Comparison) -> bool:
    claim, best = (CUES["looking_back"].sub("", text) for text in (pair.claim, pair.excerpt.best))
    if _is_unreal(claim):
        return bool(pair.figures) and has("bygone", best) and not _is_unreal(best)
    is_supposed = bool(CUES["supposed"].search(best))
    if CUES["unsettled"].search(claim):
        return is_supposed and bool(pair.figures)
    return is_supposed or _is_foreseen(best, pair)


def _is_unreal(text: str) -> bool:
    return any(CUES[cue].search(text) for cue in ("foreseen", "supposed"))


def _is_foreseen(sentence: str, pair: Comparison) -> bool:
    """ "We expect" reaches over commas and "and", as far as the next part that states a fact."""
    figures = [pair.written(match) for match in pair.figures if match.stated]
    parts = CUES["part_end"].split(sentence)
    weights = [
        (sum(each in part for each in figures), len(content_of(part) & pair.content)) for part in parts
    ]
    for part in reversed(parts[: weights.index(max(weights)) + 1]):
        if CUES["foreseen"].search(part):
            return True
        if has("stating", part):
            return False
    return False
