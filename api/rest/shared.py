"""The page of a shared research. Its link is all that it takes to read it."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ...core.errors import NotFoundError
from ...research.saved.sharing import shared_page
from .errors import documented
from .guard import Shared

router = APIRouter(prefix="/v1", tags=["researching"])
HEADERS = {
    # In a sandbox, the page has no part in the origin that members are signed in to.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
WITHDRAWN = Path(__file__).parent / "static" / "withdrawn.html"
NOT_SHARED = {"description": "Nothing is shared under this link.", "content": {"text/html": {}}}


@router.get(
    "/research/shared/{slug}", response_class=HTMLResponse, responses={404: NOT_SHARED} | documented(422, 503)
)
def get_shared_research(service: Shared, slug: str) -> HTMLResponse:
    """Show a shared report as a page. It needs no key."""
    anywhere = service.workspace(service.settings.workspace)
    try:
        return HTMLResponse(shared_page(anywhere.graph, service.settings, slug), headers=HEADERS)
    except NotFoundError:
        return HTMLResponse(WITHDRAWN.read_bytes(), 404, HEADERS)
