"""Adds, replaces and removes documents. A call is one transaction: each lands whole or not at all."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ...core.documents import UNFINISHED, ReadDocument
from ...core.ids import document_id
from .. import derived
from ..database import Graph, Row, Transaction
from ..embeddings import Embeddings
from ..workspaces import events
from .moving import move_decisions
from .rows import StatedRows

ROWS_AT_A_TIME = 1000


def save(
    graph: Graph,
    documents: Sequence[ReadDocument],
    moved_from: Mapping[str, str],
    in_turn: Callable[[], None] = lambda: None,
) -> None:
    """Write documents in one transaction.

    `moved_from` gives, for the key of a file that was moved, the key that it had. Here and in `remove`,
    `in_turn` is called while other writers wait, to keep the stored files in step. It may be called again.
    """
    stated = [StatedRows(graph.workspace, document) for document in documents]
    checksums = {each.id: document.sha256 for each, document in zip(stated, documents, strict=True)}
    moved = {document_id(graph.workspace, key) for key in moved_from}
    vacated = [document_id(graph.workspace, key) for key in moved_from.values()]
    rows = _rows(stated)

    def swap(transaction: Transaction) -> None:
        _require_same_model(transaction, documents)
        in_turn()
        held = transaction.run("documents/checksums", ids=list(checksums))
        _record_events(transaction, {id: checksums[id] for id in checksums if id not in moved}, held)
        continued = [
            row["id"]
            for row in held
            if (row["extractor"], row["sha256"]) == (UNFINISHED, checksums[row["id"]])
        ]
        _delete(transaction, [row["id"] for row in held if row["id"] not in continued] + vacated)
        if continued:
            transaction.run("documents/delete_passages", ids=continued)
        move_decisions(transaction, moved_from)
        _create(transaction, rows)
        derived.extend(transaction, list(checksums))

    graph.writing(swap)


def save_unfinished(graph: Graph, documents: Sequence[ReadDocument]) -> None:
    """Add documents that have only their passages. None takes the place of one that is there."""
    stated = [StatedRows(graph.workspace, document) for document in documents]

    def add(transaction: Transaction) -> None:
        _require_same_model(transaction, documents)
        held = {row["id"] for row in transaction.run("documents/checksums", ids=[each.id for each in stated])}
        new = [each for each in stated if each.id not in held]
        _create(transaction, _rows(new))
        derived.describe(transaction, [each.id for each in new])

    graph.writing(add)


def remove(graph: Graph, ids: list[str], in_turn: Callable[[], None] = lambda: None) -> None:
    def delete(transaction: Transaction) -> None:
        in_turn()
        decisions = transaction.column("documents/decisions_on", ids=ids)
        _delete(transaction, ids)
        transaction.run("resolution/undo", ids=decisions)
        transaction.run("health/forget", ids=ids)

    graph.writing(delete)


def _rows(documents: Sequence[StatedRows]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = defaultdict(list)
    for each in documents:
        for query, more in each.by_query().items():
            rows[query] += more
    return rows


def _create(transaction: Transaction, rows: dict[str, list[Row]]) -> None:
    for query, all_rows in rows.items():
        for start in range(0, len(all_rows), ROWS_AT_A_TIME):
            transaction.run(query, rows=all_rows[start : start + ROWS_AT_A_TIME])


def _require_same_model(transaction: Transaction, documents: Sequence[ReadDocument]) -> None:
    [state] = transaction.run("workspaces/embedding_model")  # a reindex may have begun since the plan
    for model in {document.embedding_model for document in documents}:
        Embeddings(transaction.workspace, **state).require(model)


def _record_events(transaction: Transaction, arrived: dict[str, str], stored: list[Row]) -> None:
    """Record which documents are new or changed. `arrived` has each one's checksum."""
    held = {row["id"]: row["sha256"] for row in stored if row["extractor"] != UNFINISHED}
    added = [id for id in arrived if id not in held]
    changed = [id for id in arrived if id in held and held[id] != arrived[id]]
    events.record(transaction, events.EventKind.DOCUMENT_ADDED, added)
    events.record(transaction, events.EventKind.DOCUMENT_CHANGED, changed)


def _delete(transaction: Transaction, ids: list[str]) -> None:
    present = [row["id"] for row in transaction.run("documents/checksums", ids=ids)]
    if present:
        derived.retract(transaction, present)
        transaction.run("documents/delete", ids=present)
