"""Reads a contract's terms from its sentences, each under the name of its field in `Contract`."""

import datetime
from dataclasses import replace
from typing import Any, NamedTuple

from ...core.contracts import Contract
from .duration import find_expiry, find_term
from .law import find_law
from .periods import Period, whole_months
from .renewal import find_notice, find_renewal


class Stated(NamedTuple):
    value: Any
    sentence: str
    is_computed: bool = False


Terms = dict[str, Stated]


def find_terms(sentences: list[str], effective: datetime.date | None, day_first: bool | None) -> Terms:
    terms = _duration(sentences, effective, day_first)
    if renewal := find_renewal(sentences):
        terms["renewal"] = Stated(renewal.kind, renewal.sentence)
        terms |= renewal_terms(renewal.period, renewal.sentence) if renewal.period else {}
    if notice := find_notice(sentences, renewal):
        terms |= notice_terms(*notice)
    if law := find_law(sentences):
        terms["governing_law"] = Stated(*law)
    return terms


def with_terms(contract: Contract, terms: Terms) -> Contract:
    """Apply new terms to a contract. A period replaces the old one in all of its units."""
    cleared = {"renewal_days": None} if "renewal_months" in terms else {}
    cleared |= {"notice_months": None, "notice_business_days": None} if "notice_days" in terms else {}
    computed = [name for name in contract.computed if name not in terms]
    computed += [name for name, each in terms.items() if each.is_computed]
    values = {name: each.value for name, each in terms.items()}
    return replace(contract, **cleared | values, computed=tuple(computed))


def renewal_terms(period: Period, sentence: str) -> Terms:
    days = None if period.calendar_months else period.days
    return _stated(sentence, renewal_months=period.months, renewal_days=days)


def notice_terms(period: Period, sentence: str) -> Terms:
    return _stated(
        sentence,
        notice_days=period.days,
        notice_months=period.calendar_months,
        notice_business_days=period.days if period.is_in_business_days else None,
    )


def ending_on(last_day: datetime.date, sentence: str, effective: datetime.date | None) -> Terms:
    """The expiry, and the length of the term that follows from it."""
    terms = {"expires": Stated(last_day, sentence)}
    if effective and (months := whole_months(effective, last_day)):
        terms["term_months"] = Stated(months, sentence, is_computed=True)
    return terms


def _duration(sentences: list[str], effective: datetime.date | None, day_first: bool | None) -> Terms:
    """Find the term and the expiry. One that is not stated follows from the other, and shares its quote."""
    term, expiry = find_term(sentences), find_expiry(sentences, effective, day_first)
    terms = ending_on(*expiry, effective) if expiry else {}
    if term:
        terms["term_months"] = Stated(term.period.months, term.sentence)
    if not expiry and term and term.is_from_the_start and (start := term.first_day(day_first) or effective):
        terms["expires"] = Stated(term.last_day(start), term.sentence, is_computed=True)
    return terms


def _stated(sentence: str, **values: float | None) -> Terms:
    return {name: Stated(value, sentence) for name, value in values.items() if value is not None}
