"""The route that checks an uploaded draft."""

import datetime
from typing import Annotated, Any

from fastapi import File, Form, Response, UploadFile

from ...graph.documents.listing import require_stored
from ...graph.workspaces.members import Role
from ...ingest.sources.uploads import check_names
from ...research.checking.markup import Format, marked_up
from ...research.checking.results import CheckedClaim
from ..workspace import Workspace
from .downloads import file_reply
from .guard import CallersWorkspace, guarded_router, needs
from .parameters import Id, Words

router = guarded_router("checking")
TAKES_A_DRAFT = needs(Role.READER, takes_files=True)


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
    documents = [require_stored(workspace.graph, id) for id in document_ids or ()]
    filters = {"documents": documents, "tag": tag, "as_of": as_of}
    return draft_download(*checked_upload(workspace, file, password=password or None, **filters), format)


def checked_upload(workspace: Workspace, file: UploadFile, **options: Any) -> tuple[str, list[CheckedClaim]]:
    check_names([name := file.filename or ""])
    return name, workspace.check_draft(name, content=file.file.read(), **options)


def draft_download(name: str, checked: list[CheckedClaim], format: Format) -> Response:
    return file_reply(marked_up(name, checked, format), format, "checked")
