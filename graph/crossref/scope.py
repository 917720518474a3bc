"""Whether two findings of one measure speak of the same thing, and of the same time."""

import datetime
from enum import Enum, auto

from ...core.extraction import Fact, Kind
from ...core.names import name_words
from ..versions.pairs import are_siblings
from .findings import StatedFinding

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


def are_comparable(later: StatedFinding, earlier: StatedFinding) -> bool:
    a, b = later.fact, earlier.fact
    if a.scope != b.scope or _unit_of(a) != _unit_of(b) or _sort_of(a) != _sort_of(b):
        return False
    if later.document == earlier.document:
        return abs(later.passage - earlier.passage) >= PASSAGES_APART
    if later.document.sha256 == earlier.document.sha256:
        return False
    contracts = [finding.kind for finding in (later, earlier)].count(Kind.CONTRACT)
    is_implied = a.subject_is_implied or b.subject_is_implied
    # Each contract sets its own terms, even between the same parties.
    if contracts == 2 or (contracts == 1 and is_implied):
        return False
    if is_implied and are_siblings(later.document, earlier.document):
        return False
    if (later.subject is None) != (earlier.subject is None):
        return _may_be_its(*sorted((later, earlier), key=lambda finding: finding.subject is None))
    return not (is_implied and a.owner and b.owner and not _share_a_start(a.owner, b.owner))


def _may_be_its(owned: StatedFinding, unowned: StatedFinding) -> bool:
    """Whether a figure without a subject may be the named company's."""
    # Any company has a revenue, so that takes a title which names this one, or a particular measure.
    if owned.fact.owner and unowned.fact.owner:
        return _share_a_start(owned.fact.owner, unowned.fact.owner)
    is_named = not set(name_words(unowned.document.title)).isdisjoint(name_words(owned.subject or "")[:1])
    return is_named or len(owned.fact.measure.split()) >= TELLING_TERMS


def timing(later: StatedFinding, earlier: StatedFinding) -> Timing:
    a, b = later.fact, earlier.fact
    if a.period_end and b.period_end:
        return _timing_of_periods(later, earlier)
    days = [moment(later), moment(earlier)]
    apart = abs((days[0] - days[1]).days) if days[0] and days[1] else 0
    if a.period_end or b.period_end:
        return Timing.PERHAPS_SAME if apart <= DAYS_CURRENT else Timing.UNRELATED
    is_as_of_its_report = (
        a.value is not None and a.subject_is_implied and _are_successive_reports(later, earlier)
    )
    if (a.is_changing and apart > DAYS_CURRENT) or (is_as_of_its_report and not a.modality):
        return Timing.SUCCESSIVE
    return Timing.PERHAPS_SAME if _may_be_another_occasion(later, earlier) else Timing.SAME


def moment(finding: StatedFinding) -> datetime.date | None:
    return finding.fact.period_end or finding.date


def _unit_of(fact: Fact) -> str | None:
    return "days" if fact.unit == "months" else fact.unit


def _sort_of(fact: Fact) -> tuple[bool, bool, bool]:
    return fact.value is None, fact.due is None, fact.holder is None


def _share_a_start(a: str, b: str) -> bool:
    return all(first == second for first, second in zip(a.split(), b.split(), strict=False))


def _timing_of_periods(later: StatedFinding, earlier: StatedFinding) -> Timing:
    a, b = later.fact, earlier.fact
    if a.duration_months != b.duration_months:
        return Timing.PERHAPS_SAME if a.period_end == b.period_end else Timing.UNRELATED
    if a.period_end != b.period_end:
        return Timing.SUCCESSIVE
    if _are_successive_reports(later, earlier) and not _is_restated(later, earlier):
        return Timing.PERHAPS_SAME
    # A filing mixes quarters with years to date, so only a stated period is sure.
    is_unsure = later.document == earlier.document or Kind.FILING in (later.kind, earlier.kind)
    return Timing.PERHAPS_SAME if is_unsure and (a.period_is_implied or b.period_is_implied) else Timing.SAME


def _are_successive_reports(later: StatedFinding, earlier: StatedFinding) -> bool:
    is_one_series = later.document.title_label.identity == earlier.document.title_label.identity
    is_periodic = later.kind is Kind.FILING or (later.kind is Kind.REPORT and is_one_series)
    return is_periodic and later.kind is earlier.kind and later.date != earlier.date


def _is_restated(later: StatedFinding, earlier: StatedFinding) -> bool:
    """Whether the later figure restates the earlier.

    Both give the same line for a period that was over when the first was written. What a report gives for a
    period still to come, such as the debt due in it, moves with each report.
    """
    a, b = later.fact, earlier.fact
    was_over = b.period_end is not None and earlier.date is not None and b.period_end <= earlier.date
    is_same_place = a.line == b.line and (a.line is not None or later.kind is not Kind.FILING)
    return was_over and is_same_place and not (a.period_is_implied or b.period_is_implied)


def _may_be_another_occasion(later: StatedFinding, earlier: StatedFinding) -> bool:
    """Whether the later date may be that of the next occasion, as the earlier had passed by then."""
    due = earlier.fact.due
    has_passed = bool(due and later.date and earlier.date and earlier.date <= due < later.date)
    return has_passed and later.fact.subject_is_implied
