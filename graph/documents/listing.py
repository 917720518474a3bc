"""The documents with their status, among them the files that failed. It shows no path on the server."""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum

from ...core.errors import NotFoundError
from ...core.extraction import Kind
from ..database import Graph, Row
from ..paging import Page, read_page
from .catalogue import DocumentSummary, summaries

_SHOWN = (
    "path",
    "title",
    "date",
    "kind",
    "tags",
    "extractor",
    "warnings",
    "passages",
    "findings",
    "entities",
)


class DocumentStatus(StrEnum):
    READY = "ready"
    PENDING = "pending"
    UNFINISHED = "unfinished"
    FAILED = "failed"


@dataclass(frozen=True)
class ListedDocument:
    """A document with its status.

    One that is unfinished can be searched, but has no names or findings yet. One that is pending has them,
    and waits to be cross-referenced.
    One that failed has its `error`. Its other fields describe its last good version, if it had one.
    `path` is its name, or as much more as tells it from its namesakes.
    """

    id: str
    name: str
    status: DocumentStatus
    error: str | None
    path: str
    title: str | None = None
    date: datetime.date | None = None
    kind: str | None = None
    tags: list[str] = field(default_factory=list)
    extractor: str | None = None
    warnings: list[str] = field(default_factory=list)
    passages: int = 0
    findings: int = 0
    entities: int = 0


def list_documents(
    graph: Graph,
    *,
    id: str | None = None,
    name: str | None = None,
    status: DocumentStatus | None = None,
    tag: str | None = None,
    kind: Kind | None = None,
    since: datetime.date | None = None,
    offset: int,
    limit: int,
) -> Page[ListedDocument]:
    """List a page of the documents that pass the filters, by name."""
    filters = {"status": status and status.value, "kind": kind and kind.value, "tag": tag, "since": since}
    page = read_page(graph, "documents/page", offset, limit, id=id, name=name, **filters)
    stored = {each.id: each for each in summaries(graph, [row["id"] for row in page])}
    return page.holding([_listed(row, stored.get(row["id"])) for row in page])


def listed_document(graph: Graph, id: str) -> ListedDocument:
    found = list_documents(graph, id=id, offset=0, limit=1).items
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no document {id}. List the documents.")
    return found[0]


def require_stored(graph: Graph, id: str) -> str:
    """Check that a document has this id, so that what is handed on can never be taken for a path."""
    if not graph.read("documents/list", ids=[id]):
        raise NotFoundError(f"The workspace {graph.workspace} has no document {id}. List the documents.")
    return id


def _listed(row: Row, summary: DocumentSummary | None) -> ListedDocument:
    shown: Row = {name: getattr(summary, name) for name in _SHOWN} if summary else {"path": row["name"]}
    return ListedDocument(row["id"], row["name"], DocumentStatus(row["status"]), row["error"], **shown)
