"""Routes for research on documents. It runs in the background."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import Response
from pydantic import Field

from ...graph.documents.catalogue import Filters
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.workspaces.researches import ResearchRecord
from ...ingest.sources.urls import LONGEST_URL
from ...research.documents.archive import Research
from ...research.documents.brief import Brief, Scope, Thinking
from ...research.documents.conducting import LONGEST_INSTRUCTION
from ...research.documents.rendering.formats import ReportFormat
from ...research.documents.sources import MOST_DOCUMENTS
from ..worker.research import Order, submit
from .errors import documented
from .guard import EDITOR, READER, Caller, CallersWorkspace, Shared, guarded_router
from .parameters import Id, Limit, Offset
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


@router.post("/research", status_code=202, openapi_extra=EDITOR)
def start_research(
    service: Shared, workspace: CallersWorkspace, caller: Caller, response: Response, asked: NewResearch
) -> Research:
    """Queues a research on the URLs, and on the documents that pass the filters. Upload files first."""
    filters = replace(Filters(**asked.filters(workspace)), kind=None)
    brief = Brief(asked.instruction, asked.scope, asked.thinking_level)
    id = submit(workspace, caller.name, Order(brief, asked.urls, filters, asked.keep, asked.max_cost))
    service.researcher.wake()
    response.headers["Location"] = f"/v1/research/{id}"
    return workspace.saved_research(id)


@router.get("/research", openapi_extra=READER)
def list_research(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[ResearchRecord]:
    """The newest come first."""
    return workspace.researches(offset=offset, limit=limit)


@router.get("/research/{research_id}", openapi_extra=READER)
def get_research(workspace: CallersWorkspace, research_id: Id) -> Research:
    """Poll this until `finished` is set."""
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


@router.delete("/research/{research_id}", openapi_extra=EDITOR, status_code=204)
def delete_research(workspace: CallersWorkspace, research_id: Id) -> None:
    """Its sources stay."""
    workspace.delete_research(research_id)
