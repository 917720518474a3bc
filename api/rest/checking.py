"""Routes that check a claim and compare two documents."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...research.changes.results import Change
from ...research.checking.check import LONGEST_CLAIM
from ...research.checking.results import CheckedClaim
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import Id, Limit, Offset, Words
from .questions import Narrowed

router = guarded_router("questions")


class Claim(Narrowed):
    claim: Annotated[str, Field(min_length=1, max_length=LONGEST_CLAIM)]


@router.post("/check", openapi_extra=READER)
def check(workspace: CallersWorkspace, claim: Claim) -> CheckedClaim:
    """Whether the documents bear the claim out, with the quotes for and against it."""
    return workspace.check(claim.claim, **claim.filters(workspace))


@router.get("/documents/{document_id}/changes/{new_document_id}", openapi_extra=READER)
def list_changes(
    workspace: CallersWorkspace,
    document_id: Id,
    new_document_id: Id,
    aspect: Annotated[Words | None, Query(description="Only changes on this, such as risk factors.")] = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Change]:
    """What changed from the first document to the second, the most material first."""
    old, new = (require_stored(workspace.graph, id) for id in (document_id, new_document_id))
    return page_of(workspace.compare(old, new, aspect=aspect), offset, limit)
