"""Finds a contract's dates, term, renewal, notice period and governing law, each with its sentence."""

from dataclasses import replace

from ...core.contracts import Contract
from ...core.extraction import Kind, Provision
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .law import find_law
from .periods import whole_months
from .renewal import find_notice, find_renewal
from .term import find_expiry, find_term

Sources = dict[str, Sentence]


def find_contract(sentences: list[Sentence], profile: Profile) -> tuple[Contract | None, list[Provision]]:
    if profile.kind is not Kind.CONTRACT:
        return None, []
    text = [sentence for sentence in sentences if sentence.block.role not in (Role.CODE, Role.FURNITURE)]
    contract, sources = _duration(text, profile)
    if renewal := find_renewal(text):
        contract = replace(contract, renewal=renewal.kind)
        sources["renewal"] = renewal.sentence
        if term := renewal.period:
            days = None if term.calendar_months else term.days
            contract = replace(contract, renewal_months=term.months, renewal_days=days)
            sources["renewal_months"] = renewal.sentence
            if days:
                sources["renewal_days"] = renewal.sentence
    if notice := find_notice(text, renewal):
        period, sources["notice_days"] = notice
        contract = replace(contract, notice_days=period.days, notice_months=period.calendar_months)
        if period.calendar_months:
            sources["notice_months"] = sources["notice_days"]
    if law := find_law(text):
        place, sources["governing_law"] = law
        contract = replace(contract, governing_law=place)
    return contract, [Provision(name, sentence.cite()) for name, sentence in sources.items()]


def _duration(text: list[Sentence], profile: Profile) -> tuple[Contract, Sources]:
    """Of the term and the expiry, the one that is not stated follows from the other, and shares its quote."""
    effective = profile.date
    contract = Contract(effective=effective)
    sources: Sources = {"effective": profile.dated_by} if profile.dated_by else {}
    term, expiry = find_term(text), find_expiry(text, effective, profile.day_first)
    if term:
        contract = replace(contract, term_months=term.period.months)
        sources["term_months"] = term.sentence
    if expiry:
        last_day, sources["expires"] = expiry
        contract = replace(contract, expires=last_day)
        if effective and not term and (months := whole_months(effective, last_day)):
            contract = replace(contract, term_months=months, computed=("term_months",))
            sources["term_months"] = sources["expires"]
    elif effective and term and term.is_from_the_start:
        contract = replace(contract, expires=term.last_day(effective), computed=("expires",))
        sources["expires"] = term.sentence
    return contract, sources
