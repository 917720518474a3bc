"""The routes that need no key. They show nothing of any workspace."""

from pathlib import Path
from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse, RedirectResponse
from pydantic import BaseModel

from ...graph.schema import read_schema
from ..rest.errors import ERRORS, ErrorReply
from ..rest.guard import Shared
from ..web.links import ROOT, url

router = APIRouter(tags=["server"])
STATIC = Path(__file__).parent / "static"
# The page holds a key and shows documents' text, so it may run only our scripts, and talk only to us.
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
)


class Status(BaseModel):
    status: Literal["ok"]


@router.get("/health")
def health() -> Status:
    """Say that the process answers."""
    return Status(status="ok")


@router.get("/ready", responses={503: {"model": ErrorReply, "description": ERRORS[503][1]}})
def ready(service: Shared) -> Status:
    """Say whether the database answers, and jobs are being taken."""
    if read_schema(service.database) is None or not service.runner.is_alive():
        raise HTTPException(
            503, "The database has been emptied, or the jobs have stopped. Restart the server."
        )
    return Status(status="ok")


@router.get("/", include_in_schema=False)
@router.get(ROOT, include_in_schema=False)
def front_page() -> RedirectResponse:
    return RedirectResponse(url("/"))


@router.get("/docs", include_in_schema=False)
def api_page() -> FileResponse:
    return FileResponse(STATIC / "docs.html", headers={"Content-Security-Policy": PAGE_POLICY})


@router.get("/docs.js", include_in_schema=False)
def api_page_script() -> FileResponse:
    return FileResponse(STATIC / "docs.js")
