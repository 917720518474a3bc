"""A contract's terms, as `extract` and `documents show` print them."""

from collections.abc import Iterator
from itertools import groupby

from ...core.contracts import Fields
from ...core.text import shortened
from .terminal import show, text

LONGEST_QUOTE = 240
_WORDINGS = {
    "effective": ("effective", "{}"),
    "term_months": ("term", "{} months"),
    "expires": ("expires", "{}"),
    "renewal": ("renewal", "{}"),
    "renewal_months": ("renews for", "{} months"),
    "notice_days": ("notice", "{} days"),
    "governing_law": ("law", "{}"),
}


def show_contract(contract: Fields | None) -> None:
    terms = list(_terms(contract)) if contract else []
    if terms:
        show("\nContract", "bold underline")
    for (quote, page), stated in groupby(terms, key=lambda term: (term[2]["quote"], term[2]["page"])):
        for label, value, _ in stated:
            show(text(f"{label:12}") + text(value, "bold"))
        show(f"  “{shortened(quote, LONGEST_QUOTE)}”" + (f" (page {page})" if page else ""), "dim")


def _terms(contract: Fields) -> Iterator[tuple[str, str, Fields]]:
    """List the terms, each with its label, its value and its source."""
    for party in contract["parties"]:
        yield "party", party["name"], party
    for name, (label, wording) in _WORDINGS.items():
        if contract[name] is not None:
            remark = " (computed)" if name in contract["computed"] else ""
            remark += f" (by {by})" if (by := contract["quotes"][name].get("amendment")) else ""
            value = _as_written(contract, name) or wording.format(contract[name])
            yield label, value + remark, contract["quotes"][name]
    for officer in contract["signatories"]:
        parts = (officer["name"], officer["role"], officer["party"])
        yield "signatory", ", ".join(filter(None, parts)), officer


def _as_written(contract: Fields, name: str) -> str | None:
    if name == "renewal_months" and contract["renewal_days"]:
        return f"{contract['renewal_days']} days"
    if name == "notice_days" and contract["notice_months"]:
        return f"{contract['notice_months']} months"
    if name == "notice_days" and contract["notice_business_days"]:
        return f"{contract['notice_business_days']} business days"
    return None
