"""People confirm or dismiss a link. The decision is keyed by what the two ends say, not by where they stand.

So it holds for copies of the documents, and outlasts a move, a new version and a rebuild. It is also keyed by
the two values, and so holds when a third document repeats one. It keeps no text.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from ...core.ids import make_id
from ...core.text import words
from ..database import Graph, Row, Transaction


class Review(StrEnum):
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


_KINDS = {Review.CONFIRMED: "confirm", Review.DISMISSED: "dismiss"}


def link_id(workspace: str, type: str, *ends: Mapping[str, Any]) -> str:
    """Hash a link from its ends' `quote`, and any `subject` and value as `written`: a row has several."""
    said = [
        " ".join(words(f"{end['quote']} {end.get('subject') or ''} {end.get('written') or ''}"))
        for end in ends
    ]
    return make_id(workspace, "link", type, *sorted(said))


def record(graph: Graph, links: list[Row], review: Review | None) -> None:
    """Store a review of these {id, fact, type, later, earlier}. None brings back the one before.

    Their buckets are judged again, for the other links on each fact.
    """

    def decide(transaction: Transaction) -> None:
        ids = sorted({link[key] for link in links for key in ("id", "fact") if link[key]})
        if review is None:
            transaction.run("crossref/undecide", ids=ids)
        elif transaction.column("crossref/reviews", ids=ids).count(review) < len(ids):
            transaction.run("crossref/decide", ids=ids, kind=_KINDS[review])
        now = {row["id"]: row["review"] for row in transaction.run("crossref/reviews", ids=ids)}
        reviewed = [link | {"review": now.get(link["id"]) or now.get(link["fact"])} for link in links]
        transaction.run("crossref/review_links", links=reviewed)
        findings = [link["later"] for link in links]
        transaction.run(
            "crossref/mark_pending", buckets=transaction.column("crossref/buckets_of", findings=findings)
        )

    graph.writing(decide)
