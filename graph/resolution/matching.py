"""Whether two names stand for the same thing.

rapidfuzz gives the score, and vetoes overrule it: "John Smith" and "Joan Smith" score 90.
"""

import re
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from ...core.extraction import EntityType
from .names import FUZZY_TYPES, Name

SAME_SCORE = 92
REVIEW_SCORE = 85
SHORTEST_WORD_WITH_A_SLIP = 6

Decision = Literal["same", "review", "different"]


@dataclass(frozen=True)
class Match:
    decision: Decision
    score: float
    reason: str


def match(a: Name, b: Name) -> Match:
    """For a short form, "same" means that it fits. It joins only where no other name fits as well."""
    score = round(fuzz.ratio(a.letters, b.letters), 1)
    if a.type is not b.type:
        return Match("different", score, "other types")
    if _numbers(a) != _numbers(b):
        return Match("different", score, "other digits")
    decide = _decide_people if a.type is EntityType.PERSON else _decide_things
    decision, reason = decide(a, b, score)
    return Match(decision, score, reason)


def _numbers(name: Name) -> list[str]:
    return re.findall(r"\d+", " ".join(name.words))


def _decide_people(a: Name, b: Name, score: float) -> tuple[Decision, str]:
    (*given_a, family_a), (*given_b, family_b) = a.words, b.words
    if a.suffix != b.suffix:
        return "different", "other generations"
    if family_a != family_b:
        if given_a == given_b and score >= REVIEW_SCORE:
            return "review", "similar family names"
        return "different", "other family names"
    if not given_a or not given_b:
        return "same", "the family name alone"
    if "".join(given_a) == "".join(given_b):
        return "same", "the same name"
    if not _could_be(given_a[0], given_b[0]):
        return "different", "other given names"
    if not _middle_names_fit(given_a[1:], given_b[1:]):
        return "different", "other middle names"
    return "same", "the same but for initials or middle names"


def _could_be(a: str, b: str) -> bool:
    return a in (b, b[0]) or b == a[0]


def _middle_names_fit(a: list[str], b: list[str]) -> bool:
    fewer, more = sorted((a, b), key=len)
    remaining = iter(more)
    return all(any(_could_be(name, other) for other in remaining) for name in fewer)


def _decide_things(a: Name, b: Name, score: float) -> tuple[Decision, str]:
    if a.letters == b.letters:
        reason = "the same name"
    elif a.type in FUZZY_TYPES and score >= SAME_SCORE and _differ_by_a_slip(a, b):
        reason = "one letter apart"
    else:
        return ("review", "similar names") if score >= REVIEW_SCORE else ("different", "other names")
    if a.suffix and b.suffix and a.suffix != b.suffix:
        return "review", "other legal forms, as sister companies have"
    return "same", reason


def _differ_by_a_slip(a: Name, b: Name) -> bool:
    """One letter inside one long word, or a plural. At either end it makes another: Zambia, Gambia."""
    if len(a.words) != len(b.words) or len(a.words) < 2:
        return False
    differing = [(x, y) for x, y in zip(a.words, b.words, strict=True) if x != y]
    if len(differing) != 1:
        return False
    x, y = differing[0]
    is_inside = x[0] == y[0] and x.rstrip("s")[-2:] == y.rstrip("s")[-2:]
    return is_inside and min(len(x), len(y)) >= SHORTEST_WORD_WITH_A_SLIP and OSA.distance(x, y) == 1
