"""The derived layer: a function of what the documents state and of what people have decided.

`extend` and `retract` bring it up to date when documents come and go. `rebuild` computes it afresh.
"""

from collections.abc import Iterator
from functools import partial

from ..core import progress
from ..core.batches import batched
from .database import Graph, Transaction
from .resolution.update import Changes, add_names, cluster_again, drop_names
from .versions.fingerprints import store_fingerprints

DOCUMENTS_AT_A_TIME = 100


def extend(transaction: Transaction, documents: list[str]) -> None:
    """Add these documents to the derived layer, after their stated layer was written."""
    mentions = transaction.run("derived/mentions_of", ids=documents)
    _apply(transaction, add_names(transaction, documents, mentions))
    _link(transaction, [mention["id"] for mention in mentions])
    _assign_buckets(transaction, documents=documents)
    _link_duplicates(transaction, documents, leaving=[])
    transaction.run("derived/replies", ids=documents)
    transaction.run("derived/threads", ids=documents)
    describe(transaction, documents)


def describe(transaction: Transaction, documents: list[str]) -> None:
    """Derive what needs no names: the documents' fingerprints, and the tags and kinds that people gave."""
    store_fingerprints(transaction, documents)
    transaction.run("derived/tags", ids=documents)
    transaction.run("derived/kinds", ids=documents)


def retract(transaction: Transaction, documents: list[str]) -> None:
    """Take these documents out of the derived layer, before their stated layer is deleted."""
    transaction.run("topics/clear")  # their names may hold these documents' words
    _assign_buckets(transaction, documents=documents, leaving=True)
    _unlink(transaction, [mention["id"] for mention in transaction.run("derived/mentions_of", ids=documents)])
    _apply(transaction, drop_names(transaction, documents))
    _link_duplicates(transaction, documents, leaving=documents)
    if replies := transaction.column("derived/unlink_replies", ids=documents):
        transaction.run("derived/threads", ids=replies)


def resolve_again(transaction: Transaction, blocks: list[str]) -> None:
    """Resolve the names of these blocks again, after a decision on them was made or undone."""
    _apply(transaction, cluster_again(transaction, blocks))


def rebuild(graph: Graph) -> None:
    """Compute the derived layer afresh, in many transactions. Other writers are refused meanwhile."""
    documents = clear(graph)
    with progress.task("Rebuilding", len(documents)) as task:
        for batch in batches(documents):
            graph.writing(partial(extend, documents=batch), during_rebuild=True)
            task.advance(len(batch))
    _write(graph, "workspaces/set_rebuilding", rebuilding=False)


def clear(graph: Graph) -> list[str]:
    """Delete the whole derived layer, and mark the workspace as being rebuilt. Returns its documents."""
    _write(graph, "workspaces/set_rebuilding", rebuilding=True)
    documents = [row["id"] for row in graph.read("documents/versions")]
    while _write(graph, "derived/clear") != [0]:
        pass
    for batch in batches(documents):
        _write(graph, "derived/clear_documents", ids=batch)
    return documents


def batches(documents: list[str]) -> Iterator[list[str]]:
    return batched(documents, DOCUMENTS_AT_A_TIME)


def _write(graph: Graph, query: str, **parameters: object) -> list[object]:
    return graph.writing(lambda transaction: transaction.column(query, **parameters), during_rebuild=True)


def _apply(transaction: Transaction, changes: Changes) -> None:
    """Point other documents' mentions at their new entities, and delete what nothing names any more."""
    if changes.mentions:
        mentions = transaction.column("derived/with_siblings", mentions=changes.mentions)
        _unlink(transaction, mentions)
        _link(transaction, mentions)
        _assign_buckets(transaction, mentions=mentions)
    if changes.unused_entities or changes.unused_spellings:
        transaction.run(
            "resolution/delete_unused", entities=changes.unused_entities, spellings=changes.unused_spellings
        )


def _link(transaction: Transaction, mentions: list[str]) -> None:
    transaction.run("derived/link_mentions", mentions=mentions)
    transaction.run("derived/count_in", mentions=mentions)
    transaction.run("derived/relationships", mentions=mentions, adding=True)


def _unlink(transaction: Transaction, mentions: list[str]) -> None:
    transaction.run("derived/relationships", mentions=mentions, adding=False)
    transaction.run("derived/count_out", mentions=mentions)
    transaction.run("derived/unlink_mentions", mentions=mentions)


def _assign_buckets(
    transaction: Transaction,
    documents: list[str] | None = None,
    mentions: list[str] | None = None,
    leaving: bool = False,
) -> None:
    changed = transaction.column(
        "crossref/assign_buckets", documents=documents or [], mentions=mentions or [], leaving=leaving
    )
    if changed:
        transaction.run("crossref/mark_pending", buckets=changed)


def _link_duplicates(transaction: Transaction, documents: list[str], leaving: list[str]) -> None:
    checksums = {row["sha256"] for row in transaction.run("documents/checksums", ids=documents)}
    transaction.run("derived/duplicates", checksums=sorted(checksums), leaving=leaving)
