"""What every sort of assertion has: a subject, a scope and a period."""

from dataclasses import dataclass, replace

from ...core.extraction import Fact, Kind
from ..language.measures import (
    STANDING,
)
from ..language.periods import Period, read_period
from .clauses import Clause, named_subject, wording_without
from .context import Context


@dataclass(frozen=True)
class Assertion:
    subject: int | None
    fact: Fact


def outline(clause: Clause, context: Context) -> tuple[int | None, Fact, str]:
    """The subject, what every kind of fact holds, and the words that are left."""
    named = named_subject(clause, context)
    fact = Fact(
        measure="",
        scope=context.scope(clause.sentence, named is None),
        condition=clause.condition,
        owner=context.owner_name,
        subject_is_implied=named is None,
    )
    return named.mention if named else context.implied_subject, fact, wording_without(clause, named, context)


def measure_of(terms: frozenset[str]) -> str:
    return " ".join(sorted(terms))


def with_period(fact: Fact, clause: Clause, context: Context) -> Fact | None:
    if len(clause.dates) > 1:
        return None
    if clause.dates:
        written = read_period(clause.written, clause.dates[0])
        scope = (*fact.scope, "fiscal") if written.is_fiscal else fact.scope
        return written.period and _during(replace(fact, scope=tuple(sorted(scope))), written.period)
    if fact.modality or STANDING & set(fact.measure.split()):
        return fact
    nearby = context.paragraph_period or context.section_period
    # A filing's paragraphs are full of dates that are no periods: maturities, hearings, grants.
    trusts_nearby = context.profile.kind is not Kind.FILING and (fact.is_changing or context.own_period)
    period = (nearby if trusts_nearby else None) or context.own_period
    return replace(_during(fact, period), period_is_implied=True) if period else fact


def _during(fact: Fact, period: Period) -> Fact:
    return replace(fact, period_end=period.last_day, duration_months=period.months)
