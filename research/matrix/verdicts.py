"""Decides whether a sentence meets a requirement, or says no to a question."""

import math
import re

from ...extraction.claims import excerpts
from ...extraction.claims.judge import Verdict, judge_text
from ...extraction.language.values import Value, values_in
from ...providers.local.optional import judge_entailment
from ..answers.short_answers import SURE_VERDICT, SURELY_FOLLOWS
from .candidates import Candidate, Query

# The entailment model's chance, below which shared words have misled the judge.
MAY_FOLLOW = 0.2
DAYS = {"minutes": 1 / (24 * 60), "days": 1, "working days": 1}
_DEADLINE = re.compile(r"(?i)\b(?:within|no later than|not later than) $")


def says_no(query: Query, candidate: Candidate) -> bool:
    verdict, confidence = _judged(query, candidate)
    return verdict is Verdict.CONTRADICTS and confidence >= SURE_VERDICT


def meets(query: Query, candidate: Candidate, quote: str) -> bool | None:
    """None unless that is plain. A false "Met" costs more than a sentence to read.

    The `quote` has what follows the sentence too, which may take part of it back.
    """
    required, stated = values_in(query.statement), values_in(candidate.sentence.text)
    opinions = judge_entailment(query.index.settings, [(quote, query.statement)])
    entails = opinions[0].entails if opinions else 0
    verdict, _ = _judged(query, candidate)
    is_on_the_point = verdict is not Verdict.UNKNOWN or entails > SURELY_FOLLOWS
    if not is_on_the_point:
        return None
    if len(required) == len(stated) == 1 and {required[0].unit, stated[0].unit} <= DAYS.keys():
        return _is_in_time(query.statement, required[0], stated[0], verdict)
    if verdict is Verdict.CONTRADICTS:
        return False
    is_comparable = {each.unit for each in required if each.unit} == {
        each.unit for each in stated if each.unit
    }
    return True if entails > MAY_FOLLOW and is_comparable else None


def _is_in_time(rule: str, required: Value, stated: Value, verdict: Verdict) -> bool | None:
    """Compare two lengths of time. To the judge, 48 hours contradict 72, but they meet a deadline of 72."""
    limit, taken = (each.middle * DAYS[each.unit or ""] for each in (required, stated))
    if math.isinf(required.low) or _DEADLINE.search(rule, 0, required.start):
        is_open = (
            stated.unit == "working days" != required.unit and taken <= limit
        )  # a weekend may fall between
        return None if is_open else taken <= limit
    return {Verdict.AGREES: True, Verdict.CONTRADICTS: False}.get(verdict)


def _judged(query: Query, candidate: Candidate) -> tuple[Verdict, float]:
    evidence = [excerpts.Sentence(candidate.sentence.text, candidate.sentence.paragraph.context)]
    judgement = judge_text(evidence, query.statement, query.index.settings)
    return judgement.verdict, judgement.confidence
