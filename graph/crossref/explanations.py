"""Says in plain words why two findings are linked."""

from ...core.extraction import Gist
from ...core.text import shortened
from .claims import Claim

_STANCES = {
    ("must", False): "required",
    ("must", True): "forbidden",
    ("may", False): "allowed",
    ("may", True): "optional",
    (None, False): "affirmed",
    (None, True): "denied",
}


def conflict(later: Claim, earlier: Claim) -> str:
    a, b = earlier.gist, later.gist
    values = (_value(a), _value(b)) if a.negated == b.negated else (_stance(a), _stance(b))
    return f"{_topic(earlier)}{_period(a)}: {values[0]} against {values[1]}"


def agreement(later: Claim, earlier: Claim) -> str:
    first, second = _value(earlier.gist), _value(later.gist)
    values = f"{first} in both" if first == second else f"{first} fits {second}"
    return f"{_topic(earlier)}{_period(earlier.gist)}: {values}"


def succession(later: Claim, earlier: Claim) -> str:
    first, second = sorted((earlier, later), key=lambda claim: str(claim.gist.period_end or claim.date))
    steps = [f"{_value(claim.gist)}{_period(claim.gist) or f' on {claim.date}'}" for claim in (first, second)]
    return f"{_topic(earlier)}: {steps[0]}, then {steps[1]}"


def lineage(builder: Claim, origin: Claim) -> str:
    return f"“{shortened(builder.title, 80)}” builds on {origin.gist.label}"


def qualification(general: Claim, narrow: Claim) -> str:
    condition = shortened(narrow.gist.condition or "", 120)
    return f"{_topic(general)}: {_value(general.gist)}, but {_value(narrow.gist)} {condition}"


def _topic(claim: Claim) -> str:
    label = claim.gist.label or claim.gist.measure
    if claim.subject is None:
        return label
    return f"{label} of {claim.subject}" if claim.gist.written else f"{claim.subject}, {label}"


def _value(gist: Gist) -> str:
    return gist.written or _stance(gist)


def _stance(gist: Gist) -> str:
    return _STANCES[gist.modality, gist.negated]


def _period(gist: Gist) -> str:
    end = gist.period_end
    if end is None:
        return ""
    # A fiscal quarter is held as the calendar's of that number, so its dates must not be shown.
    year = f"fiscal {end.year}" if "fiscal" in gist.scope else end.year
    ends_a_quarter = end.month % 3 == 0 and end.day >= 30
    if ends_a_quarter and gist.duration_months == 3:
        return f" in Q{end.month // 3} {year}"
    if ends_a_quarter and gist.duration_months == end.month:
        return f" in {year}" if end.month == 12 else f" in the first {end.month} months of {year}"
    if not gist.duration_months:
        return f" at {end}"
    length = "month" if gist.duration_months == 1 else f"{gist.duration_months} months"
    return f" in the {length} to {end}"
