"""Judges a claim where it or its evidence is not in English.

Shared words and the English cues tell nothing there, so the multilingual entailment model reads the words,
and code the values. The thresholds are set, not fitted.
"""

from ...core.settings import Settings
from ...providers.local.optional import judge_entailment
from ...providers.local.ranking import cosines
from ..language.patterns import CUES, blanked
from ..language.values import Fit, Value
from .features import Comparison
from .parsing import Claim

# Chances that the entailment model gives.
FOLLOWS, IS_DENIED = 0.8, 0.95
# The reranker's logit. The model calls any two different things a contradiction.
ON_THE_POINT = 2.0
SAME_MATTER = 0.7  # a cosine
MOST_CONFIDENCE = 0.8
# Only English number words are read, so a small number that seems absent may be spelt out.
LARGEST_SPELT = 400  # a year, in days


def chances_of(pair: Comparison, settings: Settings) -> tuple[float, float] | None:
    """Get the chances of agreement and of contradiction, each 0 unless sure. None without the model."""
    premises = list(dict.fromkeys(str(each) for each in (pair.excerpt.best, pair.excerpt.whole)))
    opinions = judge_entailment(settings, [(premise, pair.claim.text) for premise in premises])
    if opinions is None:
        return None
    best = opinions[0]
    # A neighbouring sentence may give the rule to which the best one is the exception.
    entails = best.entails if best.contradicts >= FOLLOWS else max(each.entails for each in opinions)
    if failing := [each for each in pair.matches if each.fit is Fit.FAILS]:
        if entails >= FOLLOWS and all(_is_a_bound(each.claimed, pair.claim.text) for each in failing):
            return 0, 0
        if not _is_the_same_matter(pair, settings):
            return 0, 0
        # If the claim follows with the evidence's values, its own are what is wrong.
        repaired = judge_entailment(settings, [(premise, pair.repaired) for premise in premises]) or []
        follows = max((each.entails for each in repaired), default=0)
        return 0, MOST_CONFIDENCE * follows * (follows >= FOLLOWS)
    if entails >= FOLLOWS:
        lacks_a_value = any(not each.stated and each.claimed.middle > LARGEST_SPELT for each in pair.matches)
        return MOST_CONFIDENCE * entails * (not lacks_a_value), 0
    is_denied = best.contradicts >= IS_DENIED and pair.excerpt.relevance >= ON_THE_POINT
    return 0, MOST_CONFIDENCE * best.contradicts * is_denied


def _is_the_same_matter(pair: Comparison, settings: Settings) -> bool:
    """Whether both are on one matter without their values, which would make any two look alike."""
    claimed, stated = (_without_values(each) for each in (pair.claim, pair.best))
    return cosines(settings, claimed, [stated])[0] >= SAME_MATTER


def _without_values(claim: Claim) -> str:
    text = claim.text
    for value in claim.values:
        text = blanked(text, value.start, value.end)
    return " ".join(text.split())


def _is_a_bound(value: Value, text: str) -> bool:
    """Whether a value is a foreign bound, such as "mehr als 500". Code works one out only in English."""
    before = CUES.just_before("foreign_bound", text, value.start)
    return bool(before or CUES["foreign_bound_after"].match(text, value.end))
