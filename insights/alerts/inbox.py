"""The alerts that were made, each in one recipient's inbox: a member's, the operator's or a shared channel's.

Their words are encrypted, since a member's Cypher would otherwise read the others' inboxes.
"""

import datetime
import secrets
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from ...core.errors import NotFoundError, UsageError
from ...core.settings import Settings
from ...graph.database import Graph, Row, Transaction
from ...graph.paging import Page, read_page
from ...graph.workspaces.events import OPERATOR
from ...providers import vault
from .items import Content, Item

DAYS_KEPT = 180
WITHDRAWN = "Withdrawn, as a document has been removed or changed since."
_ITEM = TypeAdapter(Item)


@dataclass(frozen=True)
class Alert:
    """A message in an inbox.

    `sent` is when it first went out on a channel, and `clicked` when a link of it was first followed.
    """

    id: str
    kind: Literal["alert", "digest", "test"]
    title: str
    relevance: int
    items: list[Item]
    created: datetime.datetime
    sent: datetime.datetime | None
    read: datetime.datetime | None
    clicked: datetime.datetime | None


def row_of(
    settings: Settings, recipient: str, content: Content, now: datetime.datetime, channel: str | None = None
) -> Row:
    """Make an alert's row, for the recipient's channels that take its kind, or for `channel` alone."""
    items = [content.title, *content.items]
    properties = {
        "id": secrets.token_hex(16),
        "name": content.heading,
        "member": recipient,
        "kind": content.kind,
        "relevance": max(each.relevance for each in items),
        "created": now.astimezone(datetime.UTC),
        "lines": [vault.encrypt(settings, _ITEM.dump_json(each).decode()) for each in items],
        "sections": [each.section for each in items],
        "sources": [" ".join(each.documents) for each in items],
    }
    return {"properties": properties, "channel": channel}


def store(transaction: Transaction, rows: list[Row]) -> list[str]:
    """Store alerts with their deliveries, and give their ids. One whose recipient has gone is left out."""
    return transaction.column("alerts/create", rows=rows, operator=OPERATOR)


def list_alerts(
    graph: Graph, settings: Settings, recipient: str, unread: bool, offset: int, limit: int
) -> Page[Alert]:
    """List an inbox, the newest first."""
    page = read_page(graph, "alerts/list", offset, limit, member=recipient, unread=unread)
    return page.holding([as_alert(settings, row) for row in page])


def count_unread(graph: Graph, recipient: str) -> int:
    return graph.read("alerts/list", member=recipient, unread=True, offset=0, end=0)[0]["total"]


def read_alert(graph: Graph, settings: Settings, recipients: list[str], id: str) -> Alert:
    """Read an alert of these recipients, or of a shared channel, whose links any member may follow."""
    rows = graph.read("alerts/by_id", id=id, members=recipients)
    if not rows:
        raise NotFoundError(f"Your inbox has no alert {id}. Alerts are kept for {DAYS_KEPT} days.")
    return as_alert(settings, rows[0]["alert"])


def mark(graph: Graph, id: str, read: bool, clicked: bool) -> None:
    graph.record("alerts/mark", id=id, read=read or clicked, clicked=clicked)


def mark_all_read(graph: Graph, recipient: str) -> int:
    return graph.record("alerts/mark_all_read", member=recipient)[0]["marked"]


def delete_old(graph: Graph, now: datetime.datetime) -> None:
    graph.record("alerts/delete_old", before=now.astimezone(datetime.UTC) - datetime.timedelta(DAYS_KEPT))


def as_alert(settings: Settings, row: Row) -> Alert:
    title, *items = [_item(settings, *each) for each in zip(row["lines"], row["sections"], strict=True)]
    return Alert(
        id=row["id"],
        kind=row["kind"],
        title=row["name"] if title.is_withdrawn else title.text,
        relevance=row["relevance"],
        items=items,
        created=row["created"],
        sent=row.get("sent"),
        read=row.get("read"),
        clicked=row.get("clicked"),
    )


def _item(settings: Settings, token: str, section: str) -> Item:
    if not token:
        return Item(section, WITHDRAWN, is_withdrawn=True)
    try:
        return _ITEM.validate_json(vault.decrypt(settings, token))
    except UsageError:
        return Item(section, "Unreadable, as the server's secret has changed since.", is_withdrawn=True)
