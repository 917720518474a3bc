"""The ledger as an audit log: each call, and totals by research, model and member. It holds no text."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .ledger import Ledger, transaction

_CHOSEN = """
FROM calls WHERE workspace = :workspace AND (:member IS NULL OR member = :member)
AND (:research IS NULL OR research = :research) AND (:model IS NULL OR model = :model) AND at >= :since
"""
_CALLS = f"""
SELECT at, coalesce(provider, 'gemini'), model, purpose, outcome, research, member,
    input_tokens, output_tokens, coalesce(searches, 0), seconds, cost
{_CHOSEN} ORDER BY at DESC, rowid DESC LIMIT :limit OFFSET :offset
"""
_SUMS = """
count(*), total(input_tokens), total(output_tokens), total(searches), total(cost),
total(cost IS NULL), total(unpriced_searches)
"""


class Grouping(StrEnum):
    RESEARCH = "research"
    MODEL = "model"
    MEMBER = "member"


@dataclass(frozen=True)
class ProviderCall:
    """One call in the audit log.

    `cost` is in US dollars, and null where it is not known. The operator's calls have no `member`.
    """

    at: datetime.datetime
    provider: str
    model: str
    purpose: str
    outcome: str
    research: str | None
    member: str | None
    input_tokens: int
    output_tokens: int
    searches: int
    seconds: float | None
    cost: float | None


@dataclass(frozen=True)
class Cost:
    """A total of calls. `usd` leaves out what is unpriced, and is null if that leaves nothing."""

    usd: float | None = 0.0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0
    unpriced_calls: int = 0
    unpriced_searches: int = 0

    def __str__(self) -> str:
        if self.usd is None:
            return "unpriced"
        return f"${self.usd:.4f}" + (" + unpriced" if self.unpriced_calls or self.unpriced_searches else "")


@dataclass(frozen=True)
class CostTotal:
    name: str | None  # of the model or the member, or the research's id
    cost: Cost


@dataclass(frozen=True)
class CallFilter:
    member: str | None = None
    research: str | None = None
    model: str | None = None
    since: datetime.date | None = None


def calls(ledger: Ledger, chosen: CallFilter, offset: int, limit: int) -> tuple[list[ProviderCall], int]:
    """The newest first, and how many there are in all."""
    values = _values(ledger, chosen) | {"offset": offset, "limit": limit}
    with transaction(ledger.home) as database:
        rows = database.execute(_CALLS, values).fetchall()
        [total] = database.execute(f"SELECT count(*) {_CHOSEN}", values).fetchone()
    return [
        ProviderCall(datetime.datetime.fromtimestamp(at, datetime.UTC), *rest) for at, *rest in rows
    ], total


def totals(ledger: Ledger, by: Grouping, chosen: CallFilter) -> list[CostTotal]:
    """The dearest first."""
    query = f"SELECT {by.value}, {_SUMS} {_CHOSEN} GROUP BY 1 ORDER BY total(cost) DESC, 1"
    with transaction(ledger.home) as database:
        rows = database.execute(query, _values(ledger, chosen)).fetchall()
    return [CostTotal(name, _cost(sums)) for name, *sums in rows]


def cost_of_research(ledger: Ledger, ids: Sequence[str]) -> dict[str, Cost]:
    query = f"SELECT {_SUMS} FROM calls WHERE research = ?"
    with transaction(ledger.home) as database:
        return {id: _cost(database.execute(query, (id,)).fetchone()) for id in ids}


def _cost(sums: Sequence[float]) -> Cost:
    count, input_tokens, output_tokens, searches, usd, unpriced_calls, unpriced_searches = sums
    counts = (count, input_tokens, output_tokens, searches, unpriced_calls, unpriced_searches)
    return Cost(None if unpriced_calls and not usd else round(usd, 6), *map(int, counts))


def _values(ledger: Ledger, chosen: CallFilter) -> dict[str, Any]:
    day = chosen.since or datetime.date.min
    since = datetime.datetime.combine(day, datetime.time.min, datetime.UTC).timestamp()
    return vars(chosen) | {"workspace": ledger.workspace, "since": since}
