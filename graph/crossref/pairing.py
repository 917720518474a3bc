"""Chooses which findings of a bucket are compared, so that pairs grow no faster than findings."""

from collections import defaultdict
from itertools import combinations

from .findings import Pair, StatedFinding

# Up to so many findings, each is compared with every other.
FEW = 12
MOST_SIDES = 200
OTHER_SIDES_MET = 2


def pairs_among(findings: list[StatedFinding]) -> list[Pair]:
    """Choose which of a bucket's findings to compare.

    `findings` come the latest first, as do the two of each pair. Those that say the same make a side, for
    which the earliest stands. Each of the others meets only its own side's first and a few more, so that a
    thousand repeats neither flood the graph nor outvote the one that differs.
    """
    if len(findings) <= FEW:
        return list(combinations(findings, 2))
    sides: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for position, finding in enumerate(findings):
        sides[said_by(finding)].append(position)
    firsts = [positions[-1] for positions in list(sides.values())[:MOST_SIDES]]
    chosen = set(combinations(sorted(firsts), 2))
    for *repeats, first in sides.values():
        rivals = [
            each for each in firsts if each != first and _is_of_one_time(findings[each], findings[first])
        ]
        met = [first, *rivals[:OTHER_SIDES_MET]]
        chosen |= {(min(repeat, other), max(repeat, other)) for repeat in repeats for other in met}
    return [(findings[later], findings[earlier]) for later, earlier in sorted(chosen)]


def said_by(finding: StatedFinding) -> tuple[object, ...]:
    """Equal for findings that give the same value for the same time and scope."""
    fact = finding.fact
    value = fact.value, fact.unit, fact.bound, fact.due, fact.holder, fact.negated, fact.modality
    return *value, fact.period_end, fact.duration_months, fact.scope, fact.condition


def _is_of_one_time(a: StatedFinding, b: StatedFinding) -> bool:
    return (a.fact.period_end, a.fact.scope) == (b.fact.period_end, b.fact.scope)
