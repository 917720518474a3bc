"""Adds, replaces and removes documents. A call is one transaction: each lands whole or not at all."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ...core.documents import ReadDocument
from ...core.ids import document_id
from .. import derived
from ..database import Graph, Row, Transaction
from ..workspaces import events, refuse_other_embeddings
from .moving import move_decisions
from .rows import StatedRows

ROWS_AT_A_TIME = 1000


def save(
    graph: Graph,
    documents: Sequence[ReadDocument],
    moved_from: Mapping[str, str],
    in_turn: Callable[[], None] = lambda: None,
) -> None:
    """`moved_from` gives, for the key of a file that was moved, the key that it had.

    Here and in `remove`, `in_turn` is called while other writers wait, to keep the stored files in step.
    It may be called again.
    """
    stated = [StatedRows(graph.workspace, document) for document in documents]
    ids = [each.id for each in stated]
    rows: dict[str, list[Row]] = defaultdict(list)
    for each in stated:
        for query, more in each.by_query().items():
            rows[query] += more

    arrived = {
        id: document.sha256
        for id, document in zip(ids, documents, strict=True)
        if document.key not in moved_from
    }

    def swap(transaction: Transaction) -> None:
        [state] = transaction.run("workspaces/embedding_model")  # a reindex may have begun since the plan
        for model in {document.embedding_model for document in documents}:
            refuse_other_embeddings(graph.workspace, state, model)
        in_turn()
        _record_events(transaction, arrived)
        _delete(transaction, ids + [document_id(graph.workspace, key) for key in moved_from.values()])
        move_decisions(transaction, moved_from)
        for query, all_rows in rows.items():
            for start in range(0, len(all_rows), ROWS_AT_A_TIME):
                transaction.run(query, rows=all_rows[start : start + ROWS_AT_A_TIME])
        derived.extend(transaction, ids)

    graph.writing(swap)


def remove(graph: Graph, ids: list[str], in_turn: Callable[[], None] = lambda: None) -> None:
    def delete(transaction: Transaction) -> None:
        in_turn()
        decisions = transaction.column("documents/decisions_on", ids=ids)
        _delete(transaction, ids)
        transaction.run("resolution/undo", ids=decisions)
        transaction.run("health/forget", ids=ids)

    graph.writing(delete)


def _record_events(transaction: Transaction, arrived: dict[str, str]) -> None:
    """`arrived` gives each document's checksum. The same bytes, read again, are no news."""
    held = {row["id"]: row["sha256"] for row in transaction.run("documents/checksums", ids=list(arrived))}
    added = [id for id in arrived if id not in held]
    changed = [id for id in held if held[id] != arrived[id]]
    events.record(transaction, events.EventKind.DOCUMENT_ADDED, added)
    events.record(transaction, events.EventKind.DOCUMENT_CHANGED, changed)


def _delete(transaction: Transaction, ids: list[str]) -> None:
    present = [row["id"] for row in transaction.run("documents/checksums", ids=ids)]
    if present:
        derived.retract(transaction, present)
        transaction.run("documents/delete", ids=present)
