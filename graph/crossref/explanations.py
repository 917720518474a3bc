"""Says in plain words why two findings are linked."""

from collections.abc import Sequence

from ...core.extraction import Fact
from ...core.text import shortened
from ...extraction.claims.differences import Difference
from ...extraction.language.modality import Stance
from .findings import StatedFinding

LONGEST_TOPIC = 70
MOST_DIFFERENCES = 3


def conflict(later: StatedFinding, earlier: StatedFinding) -> str:
    a, b = earlier.fact, later.fact
    values = (_value(a), _value(b)) if a.negated == b.negated else (_stance(a), _stance(b))
    return f"{_topic(earlier)}{_period(a)}: {values[0]} against {values[1]}"


def difference(later: StatedFinding, earlier: StatedFinding, found: Sequence[Difference]) -> str:
    """Explain how two sentences differ that were paired by alignment or nearness."""
    a, b = earlier.fact, later.fact
    if a.measure and a.measure == b.measure and a.written != b.written and len(found) == 1:
        return conflict(later, earlier)
    topic = f"“{shortened(earlier.text, LONGEST_TOPIC)}”"
    changes = dict.fromkeys(f"{each.before} against {each.after}" for each in found[:MOST_DIFFERENCES])
    return (
        f"{topic}: {'; '.join(changes)}"
        if changes
        else f"{topic} against “{shortened(later.text, LONGEST_TOPIC)}”"
    )


def agreement(later: StatedFinding, earlier: StatedFinding) -> str:
    first, second = _value(earlier.fact), _value(later.fact)
    values = f"{first} in both" if first == second else f"{first} fits {second}"
    return f"{_topic(earlier)}{_period(earlier.fact)}: {values}"


def succession(later: StatedFinding, earlier: StatedFinding) -> str:
    first, second = sorted((earlier, later), key=lambda finding: str(finding.fact.period_end or finding.date))
    steps = [
        f"{_value(finding.fact)}{_period(finding.fact) or f' on {finding.date}'}"
        for finding in (first, second)
    ]
    return f"{_topic(earlier)}: {steps[0]}, then {steps[1]}"


def lineage(builder: StatedFinding, origin: StatedFinding) -> str:
    return f"“{shortened(builder.document.title, 80)}” builds on {origin.fact.label}"


def qualification(general: StatedFinding, narrow: StatedFinding) -> str:
    condition = shortened(narrow.fact.condition or "", 120)
    return f"{_topic(general)}: {_value(general.fact)}, but {_value(narrow.fact)} {condition}"


def _topic(finding: StatedFinding) -> str:
    label = finding.fact.label or finding.fact.measure
    if finding.subject is None:
        return label
    return f"{label} of {finding.subject}" if finding.fact.written else f"{finding.subject}, {label}"


def _value(fact: Fact) -> str:
    return fact.written or _stance(fact)


def _stance(fact: Fact) -> str:
    return Stance(fact.modality, fact.negated).name


def _period(fact: Fact) -> str:
    end = fact.period_end
    if end is None:
        return ""
    # A fiscal quarter is held as the calendar's of that number, so its dates must not be shown.
    year = f"fiscal {end.year}" if "fiscal" in fact.scope else end.year
    ends_a_quarter = end.month % 3 == 0 and end.day >= 30
    if ends_a_quarter and fact.duration_months == 3:
        return f" in Q{end.month // 3} {year}"
    if ends_a_quarter and fact.duration_months == end.month:
        return f" in {year}" if end.month == 12 else f" in the first {end.month} months of {year}"
    if not fact.duration_months:
        return f" at {end}"
    length = "month" if fact.duration_months == 1 else f"{fact.duration_months} months"
    return f" in the {length} to {end}"
