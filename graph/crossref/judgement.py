"""Decides how the findings of one bucket bear on each other. Knows no database."""

from collections import defaultdict

from ...core.extraction import Kind
from ...core.settings import Settings
from ...core.text import stems, words
from ...extraction.claims.counterparts import chance_of_denial, judge_facts
from ...extraction.claims.judge import Verdict
from ...extraction.claims.parsing import parse
from ...extraction.findings.cues import has
from . import explanations
from .findings import Link, LinkType, Pair, StatedFinding
from .scope import Timing, are_comparable, moment, timing

# Two writers may state a figure in the same few words. Anything else that is repeated was copied.
LONGEST_COINCIDENCE = 15
LONGEST_FOR_NLI = 30
NLI_CONFIRMS = 0.5


def judge(pairs: list[Pair], settings: Settings) -> list[Link]:
    """Link the (later, earlier) pairs of one bucket: findings with one subject and one measure."""
    if pairs and pairs[0][0].fact.lineage:
        return _lineage(pairs)
    links: list[Link | None] = []
    successive: list[Pair] = []
    for later, earlier in pairs:
        if not are_comparable(later, earlier):
            continue
        when = timing(later, earlier)
        if when is Timing.SUCCESSIVE:
            successive.append((later, earlier))
        elif when is not Timing.UNRELATED:
            links.append(_of_one_time(later, earlier, when, settings))
    return [link for link in links if link] + _extensions(successive)


def _of_one_time(
    later: StatedFinding, earlier: StatedFinding, when: Timing, settings: Settings
) -> Link | None:
    conditions = [stems(finding.fact.condition or "") for finding in (later, earlier)]
    if bool(later.fact.condition) != bool(earlier.fact.condition):
        general, narrow = (earlier, later) if later.fact.condition else (later, earlier)
        return _link(later, "QUALIFIES", earlier, 0.8, explanations.qualification(general, narrow))
    if conditions[0] != conditions[1] or _opening(later) != _opening(earlier):
        return None
    found = judge_facts(later.fact, earlier.fact)
    if found is Verdict.AGREES and not is_copy(later, earlier):
        confidence = 0.9 if when is Timing.SAME else 0.7
        return _link(later, "AGREES", earlier, confidence, explanations.agreement(later, earlier))
    if found is Verdict.CONTRADICTS and when is Timing.SAME and _can_conflict(later, earlier):
        return _conflict(later, earlier, settings)
    return None


def _opening(finding: StatedFinding) -> list[str]:
    """Tells "if it rains" from "unless it rains"."""
    return words(finding.fact.condition or "")[:1]


def is_copy(later: StatedFinding, earlier: StatedFinding) -> bool:
    written = words(later.quote)
    if written != words(earlier.quote):
        return False
    is_form = later.kind is earlier.kind is Kind.FILING or later.document == earlier.document
    return is_form or not later.fact.written or len(written) > LONGEST_COINCIDENCE


def _can_conflict(later: StatedFinding, earlier: StatedFinding) -> bool:
    a, b = later.fact, earlier.fact
    if not (a.is_single_valued and b.is_single_valued):
        return False
    # What falls under "Other" moves whenever a table gains or loses a line.
    if a.line and has("remainder", a.line):
        return False
    if later.document != earlier.document:
        return True
    # A paper's figures differ by experiment. In any one document, "the limit" may be several things.
    is_anchored = a.period_end or not (a.subject_is_implied or b.subject_is_implied)
    return later.kind is not Kind.PAPER and bool(is_anchored)


def _conflict(later: StatedFinding, earlier: StatedFinding, settings: Settings) -> Link | None:
    is_implied = any(
        finding.fact.subject_is_implied or finding.fact.period_is_implied for finding in (later, earlier)
    )
    confidence = 0.8 if is_implied else 0.9
    explanation = explanations.conflict(later, earlier)
    # The model reads "may" as "perhaps", and is no judge of figures.
    if later.fact.written or later.fact.modality:
        return _link(later, "CONTRADICTS", earlier, confidence, explanation)
    confirmed = _nli_confirms(later.text, earlier.text, settings)
    if confirmed is None:
        return _link(later, "CONTRADICTS", earlier, confidence - 0.1, explanation)
    return _link(later, "CONTRADICTS", earlier, confidence, explanation, "code+nli") if confirmed else None


def _nli_confirms(first: str, second: str, settings: Settings) -> bool | None:
    """Whether the entailment model sees a contradiction. None without it, or if the claims are too long."""
    if max(len(first.split()), len(second.split())) > LONGEST_FOR_NLI:
        return None
    chance = chance_of_denial(parse(first), parse(second), settings)
    return None if chance is None else chance >= NLI_CONFIRMS


def _extensions(pairs: list[Pair]) -> list[Link]:
    """Links each figure to those of the period just before its own."""
    before: dict[str, list[tuple[StatedFinding, Pair]]] = defaultdict(list)
    for pair in pairs:
        old, new = sorted(pair, key=lambda finding: str(moment(finding)))
        is_repeated = new.fact.written == old.fact.written and new.fact.period_is_implied
        if new.fact.written and new.fact.condition == old.fact.condition and not is_repeated:
            before[new.id].append((old, pair))
    links = []
    for candidates in before.values():
        nearest = max(str(moment(old)) for old, _ in candidates)
        for old, (later, earlier) in candidates:
            if str(moment(old)) == nearest and not is_copy(later, earlier):
                links.append(_link(later, "EXTENDS", earlier, 0.8, explanations.succession(later, earlier)))
    return links


def _lineage(pairs: list[Pair]) -> list[Link]:
    """Link each work to the one that it builds on. The citing one is the later, whatever the dates."""
    ordered = (sorted(pair, key=lambda finding: finding.fact.lineage == "origin") for pair in pairs)
    return [
        _link(builder, "EXTENDS", origin, 0.8, explanations.lineage(builder, origin))
        for builder, origin in ordered
        if builder.fact.lineage != origin.fact.lineage and builder.document != origin.document
    ]


def _link(
    later: StatedFinding,
    type: LinkType,
    earlier: StatedFinding,
    confidence: float,
    why: str,
    method: str = "code",
) -> Link:
    return Link(later.id, type, earlier.id, round(confidence, 2), why, method)
