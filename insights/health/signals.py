"""The signals that add to a document's staleness. Each gives a `RaisedSignal`, or None."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dateutil.relativedelta import relativedelta

from ...core.extraction import Kind
from ...core.wording import counted, listed
from ...graph.database import Row
from .lifetimes import ARCHIVES, DAYS
from .results import Facts, Signal

DAYS_OF_USE = 90
# Until the others are shown this often, on average, one that never is may just have been unlucky.
USES_A_DOCUMENT = 3
LEAST_USES = 30
DAYS_TO_BE_FOUND = 30
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


@dataclass(frozen=True)
class WorkspaceContext:
    """What the signals need to know of the rest of the workspace."""

    today: datetime.date
    documents: int = 0
    uses: Mapping[str, int] = field(default_factory=dict)  # by document
    total_uses: int = 0
    departed: Mapping[str, datetime.date] = field(default_factory=dict)  # by person
    newer_editions: Mapping[str, Row] = field(default_factory=dict)  # by the older document


@dataclass(frozen=True)
class RaisedSignal:
    signal: Signal
    points: int
    explanation: str
    citations: tuple[str, ...] = ()


def raised_for(document: Facts, context: WorkspaceContext) -> list[RaisedSignal]:
    checks = _OF_ANY if document.kind in ARCHIVES else _OF_ANY + _OF_THE_LIVING
    return [raised for check in checks if (raised := check(document, context))]


def _superseded(document: Facts, _: WorkspaceContext) -> RaisedSignal | None:
    if not document.successors:
        return None
    names = [
        each["name"] if each["is_present"] else f"{each['name']} (not in the workspace)"
        for each in document.successors
    ]
    return RaisedSignal(
        Signal.SUPERSEDED, 100, f"It is replaced by {listed(names, most=3)}.", _cited(document.successors)
    )


def _newer_edition(document: Facts, context: WorkspaceContext) -> RaisedSignal | None:
    newer = context.newer_editions.get(document.id)
    if not newer or document.successors or _is_reviewed_since(document, newer["date"]):
        return None
    explanation = f"{newer['name']}, of {newer['date']}, has the same title and may be a newer version."
    return RaisedSignal(Signal.NEWER_EDITION, 30, explanation)


def _contradicted(document: Facts, _: WorkspaceContext) -> RaisedSignal | None:
    """Flag a document that a newer one contradicts. A review does not settle this."""
    found = document.contradictions
    if not found:
        return None
    explanation = (
        f"It is contradicted by the newer {listed(_names(found), most=3)} ({found[0]['explanation']})."
    )
    return RaisedSignal(Signal.CONTRADICTED, 30, explanation, _cited(found))


def _passed_deadline(document: Facts, context: WorkspaceContext) -> RaisedSignal | None:
    """Flag the deadlines that have passed since the document was written or reviewed."""
    known = max(filter(None, [document.date, document.reviewed]), default=datetime.date.min)
    passed = [each for each in document.deadlines if known <= _last_day(each) < context.today]
    if not passed:
        return None
    names = _names(passed)
    explanation = f"{counted(len(names), 'deadline')} in it {'has' if len(names) == 1 else 'have'} passed"
    return RaisedSignal(
        Signal.PASSED_DEADLINE, 20, f"{explanation}: {listed(names, most=3)}.", _cited(passed)
    )


def _author_departed(document: Facts, context: WorkspaceContext) -> RaisedSignal | None:
    left = [
        author
        for author in document.authors
        if (day := context.departed.get(author["id"])) and not _is_reviewed_since(document, day)
    ]
    if not left:
        return None
    points = 15 if len(left) == len(document.authors) else 5
    explanation = f"{listed(_names(left), most=3)}, who wrote it, {'has' if len(left) == 1 else 'have'} left."
    return RaisedSignal(Signal.AUTHOR_DEPARTED, points, explanation, _cited(left))


def _little_use(document: Facts, context: WorkspaceContext) -> RaisedSignal | None:
    is_telling = context.total_uses >= max(LEAST_USES, USES_A_DOCUMENT * context.documents)
    days_here = (context.today - (document.first_scored or context.today)).days
    is_unused = is_telling and days_here >= DAYS_TO_BE_FOUND and not context.uses.get(document.id)
    if not is_unused or _is_reviewed_since(document, context.today - datetime.timedelta(DAYS_OF_USE)):
        return None
    explanation = (
        f"No search or answer has shown it in {DAYS_OF_USE} days. "
        f"Others were shown {context.total_uses:,} times."
    )
    return RaisedSignal(Signal.LITTLE_USE, 10, explanation)


def _missing_reference(document: Facts, context: WorkspaceContext) -> RaisedSignal | None:
    days = DAYS.get(document.kind, DAYS[Kind.REFERENCE])
    if not document.missing or _is_reviewed_since(document, context.today - datetime.timedelta(days)):
        return None
    names = _names(document.missing)
    explanation = f"It refers to {listed(names, most=3)}, which the workspace does not hold."
    return RaisedSignal(
        Signal.MISSING_REFERENCE, min(10, 5 * len(names)), explanation, _cited(document.missing)
    )


def _is_reviewed_since(document: Facts, day: datetime.date) -> bool:
    return document.reviewed is not None and document.reviewed >= day


def _last_day(deadline: Row) -> datetime.date:
    """Find a deadline's last day: "by March" has not passed until March is over."""
    months = _MONTHS_IN.get(deadline["precision"])
    return deadline["date"] + relativedelta(months=months - 1, day=31) if months else deadline["date"]


def _names(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(row["name"] for row in rows))


def _cited(rows: list[Row]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id for row in rows for id in row["citations"]))


Check = Callable[[Facts, WorkspaceContext], RaisedSignal | None]
_OF_ANY: tuple[Check, ...] = (_superseded, _contradicted)
_OF_THE_LIVING: tuple[Check, ...] = (
    _newer_edition,
    _passed_deadline,
    _author_departed,
    _little_use,
    _missing_reference,
)
