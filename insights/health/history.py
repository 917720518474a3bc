"""Keeps the scores on Health nodes, with their history, and tells the alerts of a quality that dropped."""

import datetime
from functools import partial

from neo4j import ManagedTransaction

from ...graph.database import Graph, Row, Transaction
from ...graph.derived import batches
from ...graph.documents.upkeep import health_id
from ...graph.workspaces import events
from .results import DocumentHealth, Score

SCORES_KEPT = 500
NOTABLE_DROP = 5


def store(graph: Graph, documents: list[DocumentHealth], today: datetime.date) -> None:
    """Store the scores that have changed, without waiting behind an ingest."""
    rows = {row["id"]: row for row in map(_row, documents)}
    for stored in graph.read("health/stored", ids=list(rows)):
        if rows[stored["scores"]["id"]] == stored["scores"]:
            del rows[stored["scores"]["id"]]
    with graph.database.session() as session:
        for batch in batches(sorted(rows)):
            session.execute_write(partial(_write, graph.workspace, [rows[id] for id in batch], today))


def read(graph: Graph, id: str) -> list[Score]:
    return [Score(**row) for row in graph.read("health/history", id=id)]


def _write(workspace: str, rows: list[Row], today: datetime.date, raw: ManagedTransaction) -> None:
    transaction = Transaction(raw, workspace)
    for change in transaction.run("health/store", rows=rows, today=today, most=SCORES_KEPT - 1):
        before, after = change["before"], change["after"]
        if before is not None and before - after >= NOTABLE_DROP:
            kind = events.EventKind.QUALITY_DROPPED
            events.record(transaction, kind, [change["document"]], before=before, after=after)


def _row(health: DocumentHealth) -> Row:
    """Turn scores into a row to store. It has no name or quote, as their document may be removed."""
    weakest = max(health.parts, key=lambda part: part.gain)
    return {
        "id": health_id(health.document_id),
        "document": health.document_id,
        "quality": health.quality,
        "staleness": health.staleness,
        "signals": [signal.value for signal in health.signals],
        "action": health.action.value,
        "due": health.due,
        "reviewer": health.reviewer and health.reviewer.entity_id,
        "uses": health.uses,
        "weakest": weakest.name if weakest.gain else None,
    }
