"""What has happened, for the alerts to tell. An event holds ids and numbers, and never a document's text.

It is written in the transaction of the change itself, and only where someone listens. The same thing
happening again before it was told is one event, so they do not pile up while no schedule runs.
"""

from collections.abc import Sequence
from enum import StrEnum

from ...core.ids import make_id
from ..database import Graph, Transaction

# Stands where a member's id would, for whoever uses the command line or Python.
OPERATOR = "operator"
# These stand among the ids of the documents that a line of an alert comes from.
ANY_DOCUMENT = "*"  # it may come from any
A_NAME = "@"  # it names someone whom any may have named
A_QUERY = "?"  # it quotes a search


class EventKind(StrEnum):
    DOCUMENT_ADDED = "document_added"
    DOCUMENT_CHANGED = "document_changed"
    ENTITY_MENTIONED = "entity_mentioned"
    ENTITY_CHANGED = "entity_changed"
    CONTRADICTION = "contradiction"
    DEADLINE = "deadline"
    QUALITY_DROPPED = "quality_dropped"
    RESEARCH_FINISHED = "research_finished"
    DECISION_NEEDED = "decision_needed"
    REPORT_ROWS = "report_rows"


def record(
    transaction: Transaction,
    kind: EventKind,
    subjects: Sequence[str],
    *,
    member: str | None = None,
    shared: bool = False,
    before: float | None = None,
    after: float | None = None,
) -> None:
    """Record an event for each of `subjects`, which are ids: of documents, or of a research.

    `member` is told without a subscription, and nobody else is, unless the event is `shared`.
    `before` and `after` are the scores of a quality that dropped.
    """
    if subjects:
        rows = [
            {"id": make_id(transaction.workspace, "event", kind.value, subject, member), "subject": subject}
            for subject in subjects
        ]
        properties = {"kind": kind.value, "member": member, "shared": shared or not member, "after": after}
        transaction.run("events/record", rows=rows, properties=properties, before=before)


def announce(
    graph: Graph, kind: EventKind, subject: str, *, member: str | None = None, shared: bool = False
) -> None:
    """Record events in a transaction of their own, which does not wait behind an ingest."""
    graph.recording(lambda transaction: record(transaction, kind, [subject], member=member, shared=shared))
