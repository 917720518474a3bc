"""Tags are people's decisions. They are kept by the document's key, and so outlast its replacement."""

from collections.abc import Sequence

from ...core.errors import UsageError
from ...core.ids import document_id, make_id
from ..database import Graph, Transaction

LONGEST_TAG = 100


def set_tags(graph: Graph, key: str, add: Sequence[str], remove: Sequence[str]) -> None:
    for tag in add:
        if not 0 < len(tag.strip()) <= LONGEST_TAG:
            raise UsageError(f"A tag has from 1 to {LONGEST_TAG} characters.")

    def decide(transaction: Transaction) -> None:
        _add(transaction, key, add)
        _remove(transaction, key, remove)
        transaction.run("derived/tags", ids=[document_id(graph.workspace, key)])

    graph.writing(decide)


def move_tags(transaction: Transaction, old_key: str, key: str) -> None:
    tags = transaction.column("documents/tags_of", key=old_key)
    _remove(transaction, old_key, tags)
    _add(transaction, key, tags)


def _add(transaction: Transaction, key: str, tags: Sequence[str]) -> None:
    decisions = [{"id": _id(transaction, key, tag), "key": key, "tag": tag.strip()} for tag in tags]
    transaction.run("documents/tag", decisions=decisions)


def _remove(transaction: Transaction, key: str, tags: Sequence[str]) -> None:
    transaction.run("documents/untag", ids=[_id(transaction, key, tag) for tag in tags])


def _id(transaction: Transaction, key: str, tag: str) -> str:
    return make_id(transaction.workspace, "decision", "tag", key, tag.strip())
