"""Routes for papers and the works that they cite."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import PlainTextResponse

from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.papers.listing import Paper
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import DocumentFilter, Limit, Offset

router = guarded_router("papers")
Cited = Annotated[bool, Query(description="The works that the documents cite, in place of the papers.")]


@router.get("/papers", openapi_extra=READER)
def list_papers(
    workspace: CallersWorkspace,
    document_id: DocumentFilter = None,
    cited: Cited = False,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Paper]:
    """By author and year, the most cited first."""
    documents = [require_stored(workspace.graph, document_id)] if document_id else []
    return page_of(workspace.papers(*documents, cited=cited), offset, limit)


@router.get("/papers/bibtex", response_class=PlainTextResponse, openapi_extra=READER)
def get_bibtex(workspace: CallersWorkspace, document_id: DocumentFilter = None, cited: Cited = False) -> str:
    """The same list, whole, as a .bib file."""
    documents = [require_stored(workspace.graph, document_id)] if document_id else []
    return workspace.bibtex(*documents, cited=cited)
