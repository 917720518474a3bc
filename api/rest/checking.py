"""Routes that check a claim or a draft, and compare two documents."""

import datetime
from typing import Annotated, Any

from fastapi import File, Form, Query, Response, UploadFile
from pydantic import Field

from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.workspaces.members import Role
from ...ingest.sources.uploads import check_names
from ...research.changes.results import Change
from ...research.checking.check import LONGEST_CLAIM
from ...research.checking.markup import Format, marked_up
from ...research.checking.results import CheckedClaim
from ..workspace import Workspace
from .guard import READER, CallersWorkspace, guarded_router, needs
from .parameters import Id, Limit, Offset, Words
from .questions import Dated

router = guarded_router("questions")
Aspect = Annotated[Words | None, Query(description="Only changes on this, such as risk factors.")]
TAKES_A_DRAFT = needs(Role.READER, takes_files=True)
_DOWNLOADS = {
    "html": ("text/html", "html"),
    "markdown": ("text/markdown", "md"),
    "json": ("application/json", "json"),
}


class Claim(Dated):
    claim: Annotated[str, Field(min_length=1, max_length=LONGEST_CLAIM)]


@router.post("/check", openapi_extra=READER)
def check(workspace: CallersWorkspace, claim: Claim) -> CheckedClaim:
    """Whether the documents bear the claim out, with the quotes for and against it."""
    return workspace.check(claim.claim, **claim.filters(workspace))


@router.post(
    "/check/draft",
    openapi_extra=TAKES_A_DRAFT,
    response_model=list[CheckedClaim],
    responses={200: {"content": {"text/html": {}, "text/markdown": {}}}},
)
def check_draft(
    workspace: CallersWorkspace,
    file: Annotated[UploadFile, File(json_schema_extra={"format": "binary"})],
    format: Annotated[Format, Form()] = "json",
    as_of: Annotated[datetime.date | None, Form(description="Use the versions of that day.")] = None,
    document_ids: Annotated[list[Id] | None, Form(max_length=100)] = None,
    tag: Annotated[Words | None, Form()] = None,
    password: Annotated[str, Form(max_length=1000, description="For an encrypted PDF.")] = "",
) -> Response:
    """Checks each statement of the file, which is not stored."""
    filters = Dated(document_ids=document_ids or [], tag=tag, as_of=as_of).filters(workspace)
    return draft_download(*checked_upload(workspace, file, password=password or None, **filters), format)


def checked_upload(workspace: Workspace, file: UploadFile, **options: Any) -> tuple[str, list[CheckedClaim]]:
    check_names([name := file.filename or ""])
    return name, workspace.check_draft(name, content=file.file.read(), **options)


def draft_download(name: str, checked: list[CheckedClaim], format: Format) -> Response:
    media_type, ending = _DOWNLOADS[format]
    headers = {"Content-Disposition": f'attachment; filename="checked.{ending}"'}
    return Response(marked_up(name, checked, format), media_type=media_type, headers=headers)


@router.get("/documents/{document_id}/changes", openapi_extra=READER)
def list_latest_changes(
    workspace: CallersWorkspace,
    document_id: Id,
    aspect: Aspect = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Change]:
    """What changed since the document's previous version, the most material first."""
    return page_of(
        workspace.compare(require_stored(workspace.graph, document_id), aspect=aspect), offset, limit
    )


@router.get("/documents/{document_id}/changes/{new_document_id}", openapi_extra=READER)
def list_changes(
    workspace: CallersWorkspace,
    document_id: Id,
    new_document_id: Id,
    aspect: Aspect = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Change]:
    """What changed from the first document to the second, the most material first."""
    old, new = (require_stored(workspace.graph, id) for id in (document_id, new_document_id))
    return page_of(workspace.compare(old, new, aspect=aspect), offset, limit)
