"""Routes for research of either kind. It runs in the background."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import Discriminator, Field, Tag

from ...graph.documents.catalogue import Filters
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.workspaces.researches import Kind, ResearchRecord
from ...ingest.sources.urls import LONGEST_URL
from ...research.documents.brief import Brief, Scope, Thinking
from ...research.documents.conducting import LONGEST_INSTRUCTION
from ...research.documents.sources import MOST_DOCUMENTS
from ...research.saved.archive import Research
from ...research.saved.formats import ReportFormat
from ...research.saved.sharing import PublicLink, SharedLink
from ..worker.research import Order, submit
from .errors import documented
from .guard import ADMIN, EDITOR, READER, Caller, CallersWorkspace, Shared, guarded_router
from .panels import WITH_CONTEXTS, NewPanel, queued
from .parameters import Body, Id, Limit, Offset
from .questions import Narrowed

router = guarded_router("research")
MEDIA_TYPES = {
    ReportFormat.MARKDOWN: "text/markdown",
    ReportFormat.HTML: "text/html",
    ReportFormat.JSON: "application/json",
}


class NewResearch(Narrowed):
    """`kind` is that of the research here, so the filter on the documents' kind is not offered."""

    kind: Literal["documents"] = "documents"  # pyright: ignore[reportIncompatibleVariableOverride]
    instruction: str = Field(min_length=1, max_length=LONGEST_INSTRUCTION)
    urls: list[Annotated[str, Field(max_length=LONGEST_URL)]] = Field(default=[], max_length=MOST_DOCUMENTS)
    scope: Scope = Scope.MODERATE
    thinking_level: Thinking = Thinking.HIGH
    keep: bool = Field(default=True, description="Leave what the URLs hold in the workspace.")
    max_cost: float | None = Field(default=None, ge=0, le=10**6, description="For Gemini, in US dollars.")


class Favourite(Body):
    favourite: bool


def _kind_of(body: Any) -> str:
    is_panel = isinstance(body, dict) and body.get("kind", "panel" if "prompt" in body else None) == "panel"
    return "panel" if is_panel else "documents"


EitherKind = Annotated[
    Annotated[NewResearch, Tag("documents")] | Annotated[NewPanel, Tag("panel")], Discriminator(_kind_of)
]


@router.post("/research", status_code=202, openapi_extra=WITH_CONTEXTS)
def start_research(
    service: Shared, workspace: CallersWorkspace, caller: Caller, response: Response, asked: EitherKind
) -> Research:
    """Queues a panel on a `prompt`, or a research on URLs and on the documents that pass the filters."""
    if isinstance(asked, NewPanel):
        return queued(service, response, asked.submit(workspace))
    filters = replace(Filters(**asked.filters(workspace)), kind=None)
    brief = Brief(asked.instruction, asked.scope, asked.thinking_level)
    id = submit(workspace, caller.name, Order(brief, asked.urls, filters, asked.keep, asked.max_cost))
    service.researcher.wake()
    response.headers["Location"] = f"/v1/research/{id}"
    return workspace.saved_research(id)


@router.get("/research", openapi_extra=READER)
def list_research(
    workspace: CallersWorkspace,
    kind: Kind | None = None,
    favourites: bool = False,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[ResearchRecord]:
    """The newest come first. Another member's panel is listed only while it is shared."""
    return workspace.researches(kind=kind, favourites=favourites, offset=offset, limit=limit)


@router.get("/research/{research_id}", openapi_extra=READER)
def get_research(workspace: CallersWorkspace, research_id: Id) -> Research:
    """Poll this until `finished` is set, or the state is `draft` or `awaiting_confirmation`."""
    return workspace.saved_research(research_id)


@router.get(
    "/research/{research_id}/report",
    openapi_extra=READER,
    response_class=Response,
    responses={200: {"content": {type: {} for type in MEDIA_TYPES.values()}}, **documented(409)},
)
def get_research_report(
    workspace: CallersWorkspace, research_id: Id, format: ReportFormat = ReportFormat.MARKDOWN
) -> Response:
    """Its report as a file. Until it is completed, 409."""
    return Response(workspace.render_research(research_id, format), media_type=MEDIA_TYPES[format])


@router.patch("/research/{research_id}/favourite", openapi_extra=EDITOR)
def favourite_research(workspace: CallersWorkspace, research_id: Id, change: Favourite) -> Research:
    """Each member has favourites of their own."""
    return workspace.favourite_research(research_id, change.favourite)


@router.post("/research/{research_id}/share", openapi_extra=EDITOR, responses=documented(409))
def share_research(workspace: CallersWorkspace, research_id: Id) -> SharedLink:
    """Whoever has the link can read the report, with its quotes. Until it is completed, 409."""
    return workspace.share_research(research_id)


@router.delete("/research/{research_id}/share", openapi_extra=EDITOR, status_code=204)
def unshare_research(workspace: CallersWorkspace, research_id: Id) -> None:
    """The link stops working, for good. An admin may withdraw any."""
    workspace.unshare_research(research_id)


@router.get("/public-links", openapi_extra=ADMIN)
def list_public_links(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[PublicLink]:
    """Every research that anyone can read, whoever shared it."""
    return page_of(workspace.public_links(), offset, limit)


@router.delete("/research/{research_id}", openapi_extra=EDITOR, status_code=204)
def delete_research(workspace: CallersWorkspace, research_id: Id) -> None:
    """Its sources stay."""
    workspace.delete_research(research_id)
