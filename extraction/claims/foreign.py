"""Judges a claim where it or its evidence is not in English.

Shared words and the English cues tell nothing there, so the multilingual entailment model reads the words,
and code the values. The thresholds are set, not fitted.
"""

from ...core.settings import Settings
from ...providers.local.optional import judge_entailment
from ..language.values import Fit
from .features import Comparison

# Chances that the entailment model gives.
FOLLOWS, IS_DENIED = 0.8, 0.95
# The reranker's logit. The model calls any two different things a contradiction.
ON_THE_POINT = 2.0
MOST_CONFIDENCE = 0.8
# Only English number words are read, so a small number that seems absent may be spelt out.
LARGEST_SPELT = 400  # a year, in days


def chances_of(pair: Comparison, settings: Settings) -> tuple[float, float] | None:
    """Get the chances of agreement and of contradiction, each 0 unless sure. None without the model."""
    premises = list(dict.fromkeys(str(each) for each in (pair.excerpt.best, pair.excerpt.whole)))
    opinions = judge_entailment(settings, [(premise, pair.claim.text) for premise in premises])
    if opinions is None:
        return None
    entails = max(each.entails for each in opinions)
    if pair.has(Fit.FAILS):
        # If the claim follows with the evidence's values and not with its own, they are what is wrong.
        repaired = judge_entailment(settings, [(premise, pair.repaired) for premise in premises]) or []
        follows = max((each.entails for each in repaired), default=0)
        return 0, MOST_CONFIDENCE * follows * (follows >= FOLLOWS > entails)
    if entails >= FOLLOWS:
        lacks_a_value = any(not each.stated and each.claimed.middle > LARGEST_SPELT for each in pair.matches)
        return MOST_CONFIDENCE * entails * (not lacks_a_value), 0
    denies = min(each.contradicts for each in opinions)
    is_denied = denies >= IS_DENIED and pair.excerpt.relevance >= ON_THE_POINT
    return 0, MOST_CONFIDENCE * denies * is_denied
