"""The first page."""

from fastapi import Request, Response

from ...rest.guard import READER, CallersWorkspace
from ..guard import page_router
from ..rendering import render

router = page_router()


@router.get("/", openapi_extra=READER)
def home(request: Request, workspace: CallersWorkspace) -> Response:
    return render(request, "home.html", counts=workspace.statistics())
