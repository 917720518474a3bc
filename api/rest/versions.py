"""Routes that list and correct a document's versions."""

from pydantic import Field

from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.versions.history import Version
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset

router = guarded_router("documents")


class Succession(Body):
    replaces: bool = Field(
        default=True, description="False says that the two are not versions of each other."
    )


@router.get("/documents/{document_id}/versions", openapi_extra=READER)
def list_versions(
    workspace: CallersWorkspace, document_id: Id, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Version]:
    """Its whole family, the newest first."""
    return page_of(workspace.versions(require_stored(workspace.graph, document_id)), offset, limit)


@router.put("/documents/{document_id}/successors/{new_document_id}", status_code=204, openapi_extra=EDITOR)
def supersede(
    workspace: CallersWorkspace, document_id: Id, new_document_id: Id, succession: Succession
) -> None:
    """Says that the second document replaces the first, or that it does not."""
    old, new = (require_stored(workspace.graph, id) for id in (document_id, new_document_id))
    (workspace.supersede if succession.replaces else workspace.separate_versions)(old, new)


@router.delete("/documents/{document_id}/successors/{new_document_id}", status_code=204, openapi_extra=EDITOR)
def undo_supersede(workspace: CallersWorkspace, document_id: Id, new_document_id: Id) -> None:
    """Takes back what a person has said of the two."""
    old, new = (require_stored(workspace.graph, id) for id in (document_id, new_document_id))
    workspace.supersede(old, new, undo=True)
