"""The stance of an excerpt on a claim. A function of the two alone: it knows no database."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.settings import Settings
from ...providers.local.encoder import softmax
from .guards import plain_stance, ruled_out
from .parties import shares_only_names
from .results import Stance
from .signs import Comparison, Signs, signs_of
from .values import Fit

# For each stance, the weight of each sign against "neither". benchmarks/fit_check_weights.py makes them.
Weights = dict[str, dict[str, float]]
WEIGHTS: dict[str, Weights] = json.loads(Path(__file__).with_name("weights.json").read_text(encoding="utf-8"))
# A false contradiction costs more trust than a missed one,
# so one that no value shows must be likelier than all else together.
LEAST_CHANCE_BY_VALUE = 0.35
LEAST_CHANCE_BY_WORDS = 0.5
LEAST_ENTAILMENT = 0.5
PLAIN = 0.9


@dataclass(frozen=True)
class Opinion:
    stance: Stance | None
    confidence: float
    explanation: str | None = None
    used_model: bool = False


def weigh(pair: Comparison, settings: Settings) -> Opinion:
    if ruled_out(pair) == set(Stance):
        return Opinion(None, PLAIN)
    signs = signs_of(pair, settings)
    used_model = "model_all_entails" in signs
    stance, chance = decide(pair, signs, WEIGHTS["with_model" if used_model else "without_model"])
    return Opinion(stance, round(chance, 2), explain(pair, stance), used_model)


def decide(pair: Comparison, signs: Signs, weights: Weights) -> tuple[Stance | None, float]:
    scores = [
        weights[stance]["bias"] + sum(weights[stance].get(name, 0) * sign for name, sign in signs.items())
        for stance in Stance
    ]
    agrees, contradicts, neither = map(float, softmax(np.array([*scores, 0.0])))
    impossible = ruled_out(pair)
    if (plain := plain_stance(pair)) and plain not in impossible:
        return plain, max(PLAIN, agrees if plain is Stance.AGREES else contradicts)
    impossible |= _unfounded(pair, signs)
    least = LEAST_CHANCE_BY_VALUE if pair.has(Fit.FAILS) else LEAST_CHANCE_BY_WORDS
    if contradicts >= least and Stance.CONTRADICTS not in impossible:
        return Stance.CONTRADICTS, contradicts
    if agrees > max(neither, contradicts) and Stance.AGREES not in impossible:
        return Stance.AGREES, agrees
    return None, neither


def _unfounded(pair: Comparison, signs: Signs) -> set[Stance]:
    """Where the words differ, shared names and figures will not do: the model must accept the words."""
    entails = max(signs.get(f"model_{premise}_entails", 0) for premise in ("best", "all"))
    unfounded: set[Stance] = set()
    if pair.figures and pair.swaps and entails < LEAST_ENTAILMENT:
        unfounded.add(Stance.AGREES)
    if shares_only_names(pair) and entails < LEAST_ENTAILMENT:
        unfounded.add(Stance.CONTRADICTS)
    return unfounded


def explain(pair: Comparison, stance: Stance | None) -> str | None:
    """The values that decided it, where they are not written alike."""
    wanted, joint = (Fit.FAILS, "against") if stance is Stance.CONTRADICTS else (Fit.HOLDS, "fits")
    written = [
        (
            pair.claim[match.claimed.start : match.claimed.end],
            pair.source[match.stated.start : match.stated.end],
        )
        for match in pair.matches
        if match.stated and match.fit is wanted
    ]
    return (
        "; ".join(f"{ours} {joint} {theirs}" for ours, theirs in written if ours.lower() != theirs.lower())
        or None
    )
