"""Writes links, each with what people have decided on it."""

from dataclasses import asdict

from ..database import Row, Transaction
from ..workspaces import events
from .findings import Link, Pair
from .reviews import link_id


def link_row(workspace: str, link: Link, pair: Pair, pairing: str | None = None) -> Row:
    """Turn a link into a row to save. `pairing` is "aligned" or "similar" if no key proposed the pair."""
    ends = ({"quote": each.quote, "subject": each.subject, "written": each.fact.written} for each in pair)
    id = link_id(workspace, link.type, *ends)
    return asdict(link) | {"id": id, "fact": id, "pairing": pairing}


def save_links(transaction: Transaction, rows: list[Row]) -> None:
    """Save links with their reviews. A review holds for all links between the same two values."""
    ids = sorted({row[key] for row in rows for key in ("id", "fact")})
    decided = (
        {row["id"]: row["review"] for row in transaction.run("crossref/reviews", ids=ids)} if rows else {}
    )
    by_fact = {
        row["fact"]: decided[row[key]] for key in ("id", "fact") for row in rows if row[key] in decided
    }
    reviewed = [row | {"review": decided.get(row["id"]) or by_fact.get(row["fact"])} for row in rows]
    if reviewed:
        transaction.run("crossref/save", links=reviewed)
    if any(row["type"] == "CONTRADICTS" for row in rows):
        # Links are made afresh each time. The alerts know which of them they have told already.
        events.record(transaction, events.EventKind.CONTRADICTION, [transaction.workspace])
