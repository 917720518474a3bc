"""A draft, checked statement by statement."""

from typing import Annotated

from fastapi import Form, Request, Response, UploadFile

from ....core.errors import UsageError
from ....research.checking.markup import Format, shown, tally
from ...rest.checking import TAKES_A_DRAFT, checked_upload, draft_download
from ...rest.guard import READER, CallersWorkspace
from ..guard import page_router
from ..parameters import Blank, MaybeDate
from ..rendering import render

router = page_router()


@router.get("/ask/draft", openapi_extra=READER)
def draft_form(request: Request) -> Response:
    return render(request, "ask/draft.html", checked=None, problem=None)


@router.post("/ask/draft", openapi_extra=TAKES_A_DRAFT)
def check_draft(
    request: Request,
    workspace: CallersWorkspace,
    file: UploadFile,
    as_of: Annotated[MaybeDate, Form()] = None,
    format: Annotated[Format | None, Blank, Form()] = None,
) -> Response:
    try:
        name, checked = checked_upload(workspace, file, as_of=as_of)
    except UsageError as error:
        return render(request, "ask/draft.html", status=422, checked=None, problem=str(error))
    if format:
        return draft_download(name, checked, format)
    return render(
        request, "ask/draft.html", name=name, checked=checked, tally=tally(checked), shown=shown, problem=None
    )
