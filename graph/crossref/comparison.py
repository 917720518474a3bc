"""Compares two findings of one measure: whether they speak of the same thing, when, and with what value."""

import datetime
from dataclasses import replace
from enum import Enum, auto

from ...core.extraction import Gist, Kind
from ...core.names import name_words
from .claims import Claim

# Within a document, nearer passages are one train of thought.
PASSAGES_APART = 3
# A headcount without a date is taken to hold for this long.
DAYS_CURRENT = 75
# "Revenue" and "operating profit" have fewer.
TELLING_TERMS = 3


class Timing(Enum):
    SAME = auto()
    PERHAPS_SAME = auto()  # enough to agree, but not to conflict
    SUCCESSIVE = auto()
    UNRELATED = auto()


class Outcome(Enum):
    SAME = auto()
    OPPOSED = auto()
    UNRELATED = auto()


def are_comparable(later: Claim, earlier: Claim) -> bool:
    a, b = later.gist, earlier.gist
    if a.scope != b.scope or _in_days(a).unit != _in_days(b).unit or _sort_of(a) != _sort_of(b):
        return False
    if later.document == earlier.document:
        return abs(later.passage - earlier.passage) >= PASSAGES_APART
    if later.sha256 == earlier.sha256:
        return False
    contracts = [claim.kind for claim in (later, earlier)].count(Kind.CONTRACT)
    is_implied = a.subject_is_implied or b.subject_is_implied
    # Each contract sets its own terms, even between the same parties.
    if contracts == 2 or (contracts == 1 and is_implied):
        return False
    if (later.subject is None) != (earlier.subject is None):
        return _may_be_its(*sorted((later, earlier), key=lambda claim: claim.subject is None))
    return not (is_implied and a.owner and b.owner and not _share_a_start(a.owner, b.owner))


def _may_be_its(owned: Claim, unowned: Claim) -> bool:
    """Any company has a revenue, so that takes a title which names this one, or a particular measure."""
    if owned.gist.owner and unowned.gist.owner:
        return _share_a_start(owned.gist.owner, unowned.gist.owner)
    is_named = not set(name_words(unowned.title)).isdisjoint(name_words(owned.subject or "")[:1])
    return is_named or len(owned.gist.measure.split()) >= TELLING_TERMS


def timing(later: Claim, earlier: Claim) -> Timing:
    a, b = later.gist, earlier.gist
    if a.period_end and b.period_end:
        return _timing_of_periods(later, earlier)
    days = [moment(later), moment(earlier)]
    apart = abs((days[0] - days[1]).days) if days[0] and days[1] else 0
    if a.period_end or b.period_end:
        return Timing.PERHAPS_SAME if apart <= DAYS_CURRENT else Timing.UNRELATED
    if a.is_changing and apart > DAYS_CURRENT:
        return Timing.SUCCESSIVE
    return Timing.PERHAPS_SAME if _may_be_another_occasion(later, earlier) else Timing.SAME


def moment(claim: Claim) -> datetime.date | None:
    return claim.gist.period_end or claim.date


def outcome(a: Gist, b: Gist) -> Outcome:
    if a.value is not None and b.value is not None:
        a, b = (a, b) if a.unit == b.unit else (_in_days(a), _in_days(b))
        return _of_figures(a, b) if a.negated == b.negated else _of_a_denied_figure(a, b)
    if a.due and b.due:
        overlap = (a.due - b.due).days <= b.tolerance and (b.due - a.due).days <= a.tolerance
        return Outcome.SAME if overlap else Outcome.OPPOSED
    if a.holder and b.holder:
        return _of_names(a.holder, b.holder)
    return _of_statements(a, b)


def _in_days(gist: Gist) -> Gist:
    if gist.unit != "months" or gist.value is None:
        return gist
    return replace(gist, unit="days", value=gist.value * 30.5, tolerance=gist.value + gist.tolerance * 30.5)


def _sort_of(gist: Gist) -> tuple[bool, bool, bool]:
    return gist.value is None, gist.due is None, gist.holder is None


def _share_a_start(a: str, b: str) -> bool:
    return all(first == second for first, second in zip(a.split(), b.split(), strict=False))


def _timing_of_periods(later: Claim, earlier: Claim) -> Timing:
    a, b = later.gist, earlier.gist
    if a.duration_months != b.duration_months:
        return Timing.PERHAPS_SAME if a.period_end == b.period_end else Timing.UNRELATED
    if a.period_end != b.period_end:
        return Timing.SUCCESSIVE
    if _is_an_outlook(earlier) and later.date != earlier.date:
        return Timing.PERHAPS_SAME
    # A filing mixes quarters with years to date, so only a stated period is sure.
    is_unsure = later.document == earlier.document or Kind.FILING in (later.kind, earlier.kind)
    return Timing.PERHAPS_SAME if is_unsure and (a.period_is_implied or b.period_is_implied) else Timing.SAME


def _is_an_outlook(claim: Claim) -> bool:
    """What a filing gives for a period still to come, such as the debt due in it, moves with each filing."""
    end = claim.gist.period_end
    return claim.kind is Kind.FILING and bool(end and claim.date and end > claim.date)


def _may_be_another_occasion(later: Claim, earlier: Claim) -> bool:
    """ "The audit is due on ...", written after the earlier audit was due, may be about the next one."""
    due = earlier.gist.due
    has_passed = bool(due and later.date and earlier.date and earlier.date <= due < later.date)
    return has_passed and later.gist.subject_is_implied


def _of_figures(a: Gist, b: Gist) -> Outcome:
    if a.bound == b.bound:
        if abs((a.value or 0) - (b.value or 0)) <= max(a.tolerance, b.tolerance) + 1e-9:
            return Outcome.SAME
        # "Over 400" and "over 300" can both be true, but a rule has one limit.
        return Outcome.UNRELATED if a.bound and not (a.modality and b.modality) else Outcome.OPPOSED
    (low_a, high_a), (low_b, high_b) = _interval(a), _interval(b)
    if low_a > high_b or low_b > high_a:
        return Outcome.OPPOSED
    return Outcome.UNRELATED if a.bound and b.bound else Outcome.SAME


def _of_a_denied_figure(a: Gist, b: Gist) -> Outcome:
    is_same_figure = a.value == b.value and a.bound == b.bound
    return _of_statements(a, b) if is_same_figure else Outcome.UNRELATED


def _interval(gist: Gist) -> tuple[float, float]:
    value = gist.value or 0
    low = float("-inf") if gist.bound == "max" else value - gist.tolerance
    high = float("inf") if gist.bound == "min" else value + gist.tolerance
    return low, high


def _of_names(a: str, b: str) -> Outcome:
    first, second = set(name_words(a)), set(name_words(b))
    if first <= second or second <= first:
        return Outcome.SAME
    return Outcome.UNRELATED if first & second else Outcome.OPPOSED


def _of_statements(a: Gist, b: Gist) -> Outcome:
    if (a.modality is None) != (b.modality is None):
        return Outcome.UNRELATED  # what is done, and what ought to be
    if a.negated == b.negated:
        return Outcome.SAME if a.modality == b.modality else Outcome.UNRELATED
    return Outcome.UNRELATED if a.modality == b.modality == "may" else Outcome.OPPOSED
