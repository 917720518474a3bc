"""Answers a column from the terms of a contract that ingestion has read, as they are in force."""

import re

from ...graph.database import Row
from ..answers.quotes import quote_at
from ..answers.results import BY_CODE, Quote
from .results import Reply, Value
from .rows import Text

_AT_THE_END = re.compile(r"(?i)renew|\b(?:before|prior to) (?:the |it )?(?:end|expir)")
_RENEWALS = {"automatic": "Yes, automatically", "optional": "Only by option or agreement", "none": "No"}
_RENEWS = {"automatic": Value(True, "yes/no"), "none": Value(False, "yes/no")}


def from_terms(text: Text, term: str | None, amendments: list[Text]) -> Reply | None:
    """Answer from the contract's stored terms, or give None if its text has to be read."""
    if term == "parties":
        names = ", ".join(dict.fromkeys(each["name"] for each in text.stored["parties"]))
        return Reply(names, None, BY_CODE, _quotes(text, text.stored["parties"])[:1]) if names else None
    terms = text.stored["terms"]
    name = "term_months" if term == "expires" and not terms.get("expires") else term
    every = [each for each in text.stored["provisions"] if each["name"] == name]
    places = [each for each in every if each["is_in_force"]]
    # With `as_of`, an amendment may be yet to come.
    is_in_force = {each["document"] for each in places} <= {each.id for each in (text, *amendments)}
    if not (name and places and is_in_force and terms.get(name)):
        return None
    quotes = _quotes(text, [*places, *(each for each in every if each not in places)])
    # Where no notice stops a renewal, the term is the notice to end the contract early.
    if name == "notice_days" and not _stops_a_renewal(terms, quotes):
        return None
    said = _said(name, terms)
    return Reply(*said, BY_CODE, quotes) if said else None


def _stops_a_renewal(terms: Row, quotes: tuple[Quote, ...]) -> bool:
    return terms["renewal"] == "automatic" and any(_AT_THE_END.search(each.quote) for each in quotes)


def _said(name: str, terms: Row) -> tuple[str, Value | None] | None:
    value = terms[name]
    if name in ("effective", "expires"):
        return f"{value.day} {value:%B %Y}", Value(value.isoformat(), "date")
    if name == "renewal":
        length = _period(terms["renewal_days"], terms["renewal_months"])
        return _RENEWALS[value] + (f", for {length[0]}" if length else ""), _RENEWS.get(value)
    if name == "notice_days" and terms["notice_business_days"]:
        return f"{value} business days", Value(value, "duration", "business days")
    if name == "notice_days":
        return _period(None if terms["notice_months"] else value, terms["notice_months"])
    return _period(None, value) if name == "term_months" else (value, Value(value, "name"))


def _period(days: int | None, months: float | None) -> tuple[str, Value] | None:
    if not (count := days or months):
        return None
    unit = "day" if days else "month"
    shown, shown_unit = (count / 12, "year") if not days and count % 12 == 0 else (count, unit)
    return f"{shown:g} {shown_unit}{'s' * (shown != 1)}", Value(count, "duration", f"{unit}s")


def _quotes(text: Text, places: list[Row]) -> tuple[Quote, ...]:
    return tuple(
        quote_at(passage, each["start"], each["end"])
        for each in places
        for passage in text.index.passages([each["passage"]])
    )
