"""Routes that show, tag and remove documents. Unlike the methods, they give no path on the server."""

import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from ...core.extraction import Kind, Relation
from ...graph.documents import listing
from ...graph.documents.listing import DocumentStatus, ListedDocument, listed_document, require_stored
from ...graph.documents.tags import LONGEST_TAG
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...ingest.removal import remove_listed
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset, Words

router = guarded_router("documents")
Tags = Annotated[list[Annotated[str, Field(min_length=1, max_length=LONGEST_TAG)]], Field(max_length=100)]


class TagChange(Body):
    add: Tags = Field(default=[])
    remove: Tags = Field(default=[])


class Statement(BaseModel):
    """A relationship as one document states it, in its own names for the two ends."""

    head: str
    type: Relation
    tail: str
    label: str | None
    quote: str
    page: int | None


@router.get("/documents", openapi_extra=READER)
def list_documents(
    workspace: CallersWorkspace,
    name: Annotated[Words | None, Query(description="A part of the name or the title.")] = None,
    status: DocumentStatus | None = None,
    tag: Words | None = None,
    kind: Kind | None = None,
    since: Annotated[datetime.date | None, Query(description="Dated this day or later.")] = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[ListedDocument]:
    """List the documents by name. A failed file is listed with its cause, until it is read or removed."""
    return listing.list_documents(
        workspace.graph, name=name, status=status, tag=tag, kind=kind, since=since, offset=offset, limit=limit
    )


@router.get("/documents/{document_id}", openapi_extra=READER)
def get_document(workspace: CallersWorkspace, document_id: Id) -> ListedDocument:
    """Give a document, with its status. The entities, findings and links can be filtered by its id."""
    return listed_document(workspace.graph, document_id)


@router.get("/documents/{document_id}/statements", openapi_extra=READER)
def list_statements(
    workspace: CallersWorkspace, document_id: Id, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Statement]:
    """List the relationships that a document states, the surest first."""
    page = page_of(workspace.document(require_stored(workspace.graph, document_id)).relations, offset, limit)
    return page.holding([Statement(**row) for row in page])


@router.patch("/documents/{document_id}/tags", openapi_extra=EDITOR)
def tag_document(workspace: CallersWorkspace, document_id: Id, change: TagChange) -> ListedDocument:
    """Add and remove a document's tags. They last when it is uploaded again."""
    workspace.tag(require_stored(workspace.graph, document_id), change.add, change.remove)
    return listed_document(workspace.graph, document_id)


@router.delete("/documents/{document_id}", status_code=204, openapi_extra=EDITOR)
def remove_document(workspace: CallersWorkspace, document_id: Id) -> None:
    """Remove a document, as if it had never been ingested, or take a failed upload off the list."""
    remove_listed(workspace.graph, workspace.settings, document_id)
    workspace.refresh_matrices()
