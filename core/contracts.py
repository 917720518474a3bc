"""The terms of a contract that say how long it binds, and under which law."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

# The label of RELATED_TO, from an officer to the contract that they sign for a party.
SIGNATORY = "signatory of"

Fields = dict[str, Any]


@dataclass(frozen=True)
class Contract:
    """A contract's terms. Each is None unless the text states it, or it follows from what is stated."""

    effective: datetime.date | None = None
    term_months: int | float | None = None
    expires: datetime.date | None = None  # the end of the first term, whether or not it renews
    renewal: Literal["automatic", "optional", "none"] | None = None
    renewal_months: int | float | None = None
    notice_days: int | None = None  # to end it without cause, or to stop a renewal
    governing_law: str | None = None
    computed: tuple[str, ...] = ()  # "expires" or "term_months", where it was worked out from the other
    # A month is no fixed number of days, so these two hold the periods as written, where the others cannot.
    renewal_days: int | None = None
    notice_months: int | None = None
    notice_business_days: int | None = None  # where `notice_days` are counted from Monday to Friday


def contract_view(contract: Contract, quotes: Mapping[str, Fields], relations: list[Fields]) -> Fields:
    """Lay a contract out for people and programs. `relations` are the document's, with names as ends."""
    parties = [relation for relation in relations if relation["type"] == "SIGNED"]
    officers = [relation for relation in relations if relation["label"] == SIGNATORY]
    posts = {
        relation["head"]: {"role": relation["label"], "party": relation["tail"]}
        for relation in relations
        if relation["type"] == "WORKS_AT" and any(relation["tail"] == party["head"] for party in parties)
    }
    return {
        **asdict(contract),
        "computed": list(contract.computed),
        "parties": _named(parties),
        "signatories": [
            officer | posts.get(officer["name"], {"role": None, "party": None})
            for officer in _named(officers)
        ],
        "quotes": {name: _source(each) for name, each in quotes.items()},
    }


def _named(relations: Iterable[Fields]) -> list[Fields]:
    named = [{"name": each["head"], "quote": each["quote"], "page": each["page"]} for each in relations]
    return sorted(named, key=lambda each: each["name"])


def _source(quote: Fields) -> Fields:
    amended = {"amendment": quote["amendment"]} if quote.get("amendment") else {}
    return {"quote": quote["quote"], "page": quote["page"], **amended}
