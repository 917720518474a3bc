"""How long a document of each kind stays current."""

import datetime
import math
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta

from ...core.extraction import Kind
from .results import Facts

DAYS: dict[str, int] = {
    Kind.PRICING: 30,
    Kind.POLICY: 90,
    Kind.PROCESS: 180,
    Kind.REFERENCE: 365,
    Kind.REPORT: 365,
}
# Records of their day. Nobody is to bring them up to date.
ARCHIVES = frozenset({Kind.ARCHIVE, Kind.EMAIL, Kind.FILING, Kind.PAPER})
# A contract starts to age this long before it expires.
CONTRACT_DAYS = 90
DAY = datetime.timedelta(days=1)


@dataclass(frozen=True)
class Lifetime:
    due: datetime.date
    days: int
    spent: float  # 0 at its start, 1 on the day that it is due, and more after that

    @property
    def is_over(self) -> bool:
        return self.spent > 1


def lifetime(document: Facts, today: datetime.date) -> Lifetime | None:
    """Work out how a document ages. None for an archive, an undated one, or a contract without an end."""
    if document.kind == Kind.CONTRACT:
        return _of_contract(document, today)
    start = max(filter(None, [document.date, document.reviewed]), default=None)
    if document.kind in ARCHIVES or start is None:
        return None
    days = DAYS[document.kind]
    due = min(start, datetime.date.max - datetime.timedelta(days)) + datetime.timedelta(days)
    return Lifetime(due, days, max(0, (today - start).days / days))


def _of_contract(contract: Facts, today: datetime.date) -> Lifetime | None:
    if contract.expires is None:
        return None
    ends, terms = contract.expires, 0
    while contract.renews_every and ends < today:
        terms += 1
        ends = contract.expires + DAY + _further_term(contract) * terms - DAY
    spent = 0 if contract.renews_every else max(0, 1 + (today - ends).days / CONTRACT_DAYS)
    return Lifetime(ends, CONTRACT_DAYS, spent)


def _further_term(contract: Facts) -> relativedelta:
    if contract.renewal_days:
        return relativedelta(days=contract.renewal_days)
    return relativedelta(months=math.ceil(contract.renews_every or 0))
