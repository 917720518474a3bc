"""Settings: every link by which people outside can read a research."""

from fastapi import Request, Response

from ...rest.guard import ADMIN, CallersWorkspace
from ..guard import page_router
from ..rendering import render

router = page_router()


@router.get("/settings/public-links", openapi_extra=ADMIN)
def public_links(request: Request, workspace: CallersWorkspace) -> Response:
    return render(request, "settings/public_links.html", links=workspace.public_links())
