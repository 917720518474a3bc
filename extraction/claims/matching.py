"""Sets each figure and date of a claim against the one that the evidence gives in its place."""

import math
import re
from dataclasses import dataclass

from ...core.text import STOP_WORDS, stem
from ..language.values import DATE, Fit, Value, fit
from .parsing import Claim

NEIGHBOURS = 8
_WORD = re.compile(r"[^\W\d_]+|\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class Match:
    claimed: Value
    stated: Value | None
    fit: Fit


def match_values(claim: Claim, evidence: Claim) -> list[Match]:
    """Match each value of the claim, in its order, with the one in its place in the evidence."""
    of_the_period = _respective(evidence, claim)
    likeness = {
        (ours, theirs): _likeness(ours, claim, theirs, evidence) + 2 * (theirs in of_the_period)
        for ours in claim.values
        for theirs in evidence.values
        if _are_of_a_kind(ours, theirs)
    }
    chosen: dict[Value, Value] = {}
    for ours, theirs in sorted(likeness, key=lambda pair: -likeness[pair]):
        if ours not in chosen and theirs not in chosen.values():
            chosen[ours] = theirs
    return [Match(ours, chosen.get(ours), _fit(ours, chosen.get(ours), claim)) for ours in claim.values]


def _fit(ours: Value, theirs: Value | None, claim: Claim) -> Fit:
    """Fit one value to another. A rule has one limit, so four weeks does not fit at least two weeks."""
    found = fit(ours, theirs)
    is_another_limit = (
        theirs
        and claim.stance.name == "required"
        and theirs.is_bound
        and not ours.is_date
        and ours.middle != theirs.middle
    )
    return Fit.FAILS if found is Fit.OPEN and is_another_limit else found


def with_stated_values(claim: Claim, evidence: Claim, matches: list[Match]) -> str:
    """The claim with the evidence's own values. A model then judges the words, and code the values."""
    text = claim.text
    for match in reversed(matches):
        if match.stated:
            text = text[: match.claimed.start] + evidence.written(match.stated) + text[match.claimed.end :]
    return text


def _respective(evidence: Claim, claim: Claim) -> list[Value]:
    """Find the figures that go with the claim's date, in a sentence with "respectively" in it."""
    dates = [value for value in evidence.values if value.unit == DATE]
    figures = [value for value in evidence.values if value.unit != DATE]
    if "respectively" not in evidence.text or not dates or len(figures) % len(dates):
        return []
    asked = [value for value in claim.values if value.unit == DATE]
    fits = [any(fit(ours, date) is Fit.HOLDS for ours in asked) for date in dates]
    return [figure for position, figure in enumerate(figures) if fits[position % len(dates)]]


def _are_of_a_kind(ours: Value, theirs: Value) -> bool:
    if ours.is_label != theirs.is_label:
        return ours.middle == theirs.middle
    if ours.unit == theirs.unit:
        return True
    is_plain = not (ours.is_date or theirs.is_date or "%" in (ours.unit, theirs.unit))
    return None in (ours.unit, theirs.unit) and is_plain and _distance(ours, theirs) < 1


def _likeness(ours: Value, claim: Claim, theirs: Value, evidence: Claim) -> float:
    """Values stand in the same place if the same words are near them. Size settles the rest."""
    near_ours, near_theirs = _neighbours(ours, claim.text), _neighbours(theirs, evidence.text)
    shared = sum(weight * near_theirs.get(word, 0) for word, weight in near_ours.items())
    holding = (0.3 if ours.is_bound else 0.6) * (fit(ours, theirs) is Fit.HOLDS)
    return shared + holding + 0.3 * (ours.unit == theirs.unit) + 1 / (1 + 5 * _distance(ours, theirs))


def _distance(ours: Value, theirs: Value) -> float:
    if ours.unit == DATE:
        return abs(ours.middle - theirs.middle) / 3650
    return abs(math.log10((abs(ours.middle) + 1) / (abs(theirs.middle) + 1)))


def _neighbours(value: Value, text: str) -> dict[str, float]:
    """The stems around a value, weighted by their nearness."""
    weights: dict[str, float] = {}
    for side in (_WORD.findall(text[: value.start])[::-1], _WORD.findall(text[value.end :])):
        meaningful = [word.lower() for word in side if word.lower() not in STOP_WORDS]
        for steps, word in enumerate(meaningful[:NEIGHBOURS], start=1):
            weights[stem(word)] = max(weights.get(stem(word), 0), 1 / math.sqrt(steps))
    return weights
