"""What people decide on a document's upkeep: its kind, its reviewer, and when it was last reviewed.

Like a tag, each is kept by the document's key. So is the Health node with the history of its scores.
"""

from collections.abc import Mapping, Sequence

from ...core.ids import document_id, make_id
from ..database import Graph, Row, Transaction

DECISIONS = ("kind", "reviewer", "reviewed")


def health_id(document: str) -> str:
    return make_id(document, "health")


def decide(graph: Graph, key: str, decided: Mapping[str, Row | None]) -> None:
    """Record some of DECISIONS, each with a `value` or a `date`. None takes that decision back."""

    def work(transaction: Transaction) -> None:
        reviews = (
            {"reviewed": _review(transaction, key, decided["reviewed"])} if "reviewed" in decided else {}
        )
        _replace(transaction, key, {**decided, **reviews})
        transaction.run("derived/kinds", ids=[document_id(graph.workspace, key)])

    graph.writing(work)


def forget_reviews(graph: Graph, keys: Sequence[str]) -> None:
    """Delete these documents' reviews, which do not hold for the texts that replace them."""
    if keys:
        ids = [make_id(graph.workspace, "decision", "reviewed", key) for key in keys]
        graph.writing(lambda transaction: transaction.run("health/decide", undone=ids, decisions=[]))


def move_upkeep(transaction: Transaction, old_key: str, key: str) -> None:
    rows = transaction.run("health/decisions_on", key=old_key, kinds=DECISIONS)
    if decided := {row["kind"]: row["said"] for row in rows}:
        _replace(transaction, old_key, dict.fromkeys(decided))
        _replace(transaction, key, decided)
    old, document = (document_id(transaction.workspace, each) for each in (old_key, key))
    transaction.run("health/move", old=old, document=document, id=health_id(document))


def _review(transaction: Transaction, key: str, said: Row | None) -> Row | None:
    """Add a review or take one back. Earlier dates are kept, so that an undo leaves the last of them."""
    stored = [row["said"] for row in transaction.run("health/decisions_on", key=key, kinds=["reviewed"])]
    dates = [date for each in stored for date in (*(each["earlier"] or ()), each["date"])]
    if said is None:
        dates = dates[:-1]
    elif dates[-1:] != [said["date"]]:
        dates.append(said["date"])
    return {"date": dates[-1], "earlier": dates[:-1] or None} if dates else None


def _replace(transaction: Transaction, key: str, decided: Mapping[str, Row | None]) -> None:
    ids = {kind: make_id(transaction.workspace, "decision", kind, key) for kind in decided}
    decisions = [
        {"id": ids[kind], "kind": kind, "name": kind, "document_key": key, **said}
        for kind, said in decided.items()
        if said
    ]
    transaction.run("health/decide", undone=list(ids.values()), decisions=decisions)
