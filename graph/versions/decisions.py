"""People say that one document replaces another, or that it does not.

Like a tag, that is kept by their keys.
"""

from typing import Literal

from ...core.errors import NotFoundError, UsageError
from ...core.ids import make_id
from ..database import Graph, Transaction
from ..documents.catalogue import StoredVersion
from .linking import relink

Kind = Literal["supersede", "separate"]


def decide(graph: Graph, old: StoredVersion, new: StoredVersion, kind: Kind | None) -> None:
    """Record whether `new` replaces `old`, in place of any earlier decision. None takes that back."""
    if old.id == new.id:
        raise UsageError(f"{old.name} cannot replace itself. Name two documents.")

    def work(transaction: Transaction) -> None:
        had_one = transaction.run("versions/undecide", id=_id(transaction, old.key, new.key))
        if not (kind or had_one):
            raise NotFoundError(
                f"Nobody has decided on {old.name} and {new.name}, so there is nothing to undo."
            )
        if kind:
            _record(transaction, kind, old.key, new.key)
        # What the documents themselves state comes back, where a decision had overruled it.
        mentions = transaction.column("versions/mentions_of", ids=[old.id, new.id])
        transaction.run("derived/relationships", mentions=mentions, adding=True)
        relink(transaction)
        if kind == "supersede" and transaction.run("versions/circle", id=old.id):
            raise UsageError(
                f"{old.name} is a later version of {new.name}, by way of another. Part those first."
            )

    graph.writing(work)


def move_version_decisions(transaction: Transaction, old_key: str, key: str) -> None:
    for row in transaction.run("versions/decisions"):
        if old_key in (row["old"], row["new"]):
            transaction.run("versions/undecide", id=_id(transaction, row["old"], row["new"]))
            _record(
                transaction,
                row["kind"],
                *(key if row[end] == old_key else row[end] for end in ("old", "new")),
            )


def _record(transaction: Transaction, kind: Kind, old: str, new: str) -> None:
    transaction.run("versions/decide", id=_id(transaction, old, new), kind=kind, old=old, new=new)


def _id(transaction: Transaction, *keys: str) -> str:
    return make_id(transaction.workspace, "decision", "versions", *sorted(keys))
