"""Whether some evidence bears a claim out. It is a function of the two alone, and knows no database."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from ...core.settings import Settings
from ...providers.local.choice import is_foreign
from ...providers.local.encoder import softmax
from ..language.values import Fit
from ..readers.tickboxes import is_unticked
from .differences import Difference
from .excerpts import Excerpt, Sentence, excerpt_for
from .features import Comparison, Features, features_of
from .foreign import chances_of
from .parsing import Claim, parse

# For each verdict, the weight of each feature against "unknown". benchmarks/fit_judge.py makes them.
Weights = dict[str, dict[str, float]]
WEIGHTS: dict[str, Weights] = json.loads(Path(__file__).with_name("weights.json").read_text(encoding="utf-8"))
# Below these chances the verdict is "unknown": a false verdict costs more trust than a missed one.
LEAST_CHANCE_OF_CONTRADICTION, LEAST_CHANCE_OF_AGREEMENT = 0.45, 0.55
# Chances that the entailment model gives.
FOLLOWS, FOLLOWS_SURELY, IS_DENIED = 0.5, 0.98, 0.7
BY_WORDS_ALONE = 0.7


class Verdict(StrEnum):
    AGREES = "agrees"
    CONTRADICTS = "contradicts"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    confidence: float  # the chance that the verdict is right
    differences: tuple[Difference, ...] = ()  # the evidence's words, and the claim's in their place
    used_model: bool = False


def judge_text(evidence: Sequence[Sentence], statement: str, settings: Settings) -> Judgement:
    claim = parse(statement)
    return judge(excerpt_for(claim, evidence, settings), claim, settings)


def judge(excerpt: Excerpt, claim: Claim, settings: Settings) -> Judgement:
    if is_unticked(excerpt.best.text):
        return Judgement(Verdict.UNKNOWN, BY_WORDS_ALONE)
    pair = Comparison(claim, excerpt)
    if is_foreign(settings, [claim.text, excerpt.best.text]) and (chances := chances_of(pair, settings)):
        agrees, contradicts = chances
        verdict = Verdict.AGREES if agrees else Verdict.CONTRADICTS if contradicts else Verdict.UNKNOWN
        values = tuple(each for each in _differing_values(pair, verdict) if each.before != each.after)
        return Judgement(verdict, round(max(chances) or BY_WORDS_ALONE, 2), values, used_model=True)
    features = features_of(pair, settings)
    used_model = "best_entails" in features
    verdict, chance = decide(features, WEIGHTS["with_model" if used_model else "without_model"])
    return Judgement(verdict, round(chance, 2), tuple(_differences(pair, verdict)), used_model)


def decide(features: Features, weights: Weights) -> tuple[Verdict, float]:
    scores = [
        weights[verdict]["bias"] + sum(weights[verdict][name] * value for name, value in features.items())
        for verdict in (Verdict.AGREES, Verdict.CONTRADICTS)
    ]
    agrees, contradicts, unknown = map(float, softmax(np.array([*scores, 0.0])))
    has_values = features["values_hold"] or features["value_fails"]
    if features["figure_of_another_time"] or (has_values and features["differs_in_certainty"]):
        return Verdict.UNKNOWN, unknown + agrees
    # The model saw the claim with the evidence's values. If that agrees, the claim's own value does not.
    if features["value_fails"]:
        agrees, contradicts = 0.0, contradicts + agrees * _follows(features)
    if features["stance_is_ruled_out"] == 1 and "best_entails" not in features:
        return Verdict.CONTRADICTS, max(contradicts, BY_WORDS_ALONE)
    if contradicts >= LEAST_CHANCE_OF_CONTRADICTION and not _is_about_another(features):
        return Verdict.CONTRADICTS, contradicts
    if agrees >= LEAST_CHANCE_OF_AGREEMENT and not _only_sounds_alike(features):
        return Verdict.AGREES, agrees
    return Verdict.UNKNOWN, unknown


def _follows(features: Features, least: float = FOLLOWS) -> bool:
    """Whether the claim follows. Without the entailment model, the shared words have to do."""
    by_words = features["is_covered"]
    return max(features.get("best_entails", by_words), features.get("whole_entails", 0)) >= least


def _is_about_another(features: Features) -> bool:
    """The model calls any two different things a contradiction."""
    if features["value_fails"]:
        return bool(features["evidence_is_narrower"])
    # One name in another's place is a conflict. With a second difference, it is another thing's fact.
    differs_twice = features["name_is_swapped"] and not features["swap_is_all"]
    has_another_party = bool(features["other_subject_by_name"] and differs_twice)
    has_another_party |= bool(features["names_another_party"] and features["is_a_rule"])
    has_another_place = (
        features["values_hold"] and features["missing_names"] and not features["name_is_swapped"]
    )
    return bool(features["shares_only_names"] or has_another_party or has_another_place)


def _only_sounds_alike(features: Features) -> bool:
    """Whether shared words mislead: they cannot outweigh a denial, nor make one thing's figure another's."""
    if features["figure_of_another_thing"]:
        return not _follows(features, FOLLOWS_SURELY if features["swap_is_all"] else FOLLOWS)
    denial = max(features.get("best_contradicts", 0), features.get("whole_contradicts", 0))
    lacks_a_name = features["missing_names"] > 0 or bool(features["lacks_only_a_name"])
    return features["stance_is_ruled_out"] == 1 or (
        (denial >= IS_DENIED or lacks_a_name) and not _follows(features)
    )


def _differing_values(pair: Comparison, verdict: Verdict) -> list[Difference]:
    """The values that decided it, as each side writes them."""
    wanted = Fit.FAILS if verdict is Verdict.CONTRADICTS else Fit.HOLDS
    return [
        Difference(pair.evidence.written(match.stated), pair.claim.written(match.claimed))
        for match in pair.matches
        if match.stated and match.fit is wanted
    ]


def _differences(pair: Comparison, verdict: Verdict) -> list[Difference]:
    """The values that decided it, if written differently; else the stances, or the swapped words."""
    values = _differing_values(pair, verdict)
    if values or verdict is not Verdict.CONTRADICTS:
        return [each for each in values if each.before.lower() != each.after.lower()]
    ours, theirs = pair.claim.stance, pair.clause.stance
    if ours.negated != theirs.negated:
        return [Difference(theirs.name, ours.name)]
    return [Difference(" ".join(old.words[1:]), " ".join(new.words[1:])) for new, old in pair.swaps]
