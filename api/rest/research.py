"""Routes that start a research of either kind. It runs in the background."""

import datetime
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import Discriminator, Field, Tag

from ...graph.documents.catalogue import Filters
from ...graph.documents.listing import require_stored
from ...graph.workspaces.members import Role
from ...ingest.sources.urls import LONGEST_URL
from ...research.documents.brief import Brief, Scope, Thinking
from ...research.documents.conducting import LONGEST_INSTRUCTION
from ...research.documents.sources import MOST_DOCUMENTS
from ...research.saved.archive import Research
from ..methods.panels import LARGEST_RESEARCH, Panels
from ..worker.research import Order, submit
from ..workspace import Workspace
from .guard import Caller, CallersWorkspace, Shared, guarded_router, needs
from .parameters import Body, Id, Words
from .routes import body_of, queued

router = guarded_router("researching")

WITH_CONTEXTS = needs(Role.EDITOR, largest_body=LARGEST_RESEARCH)


class NewPanel(body_of(Panels.panel)):
    kind: Literal["panel"] = "panel"

    def submit(self, workspace: Workspace, draft: bool = False) -> Research:
        return workspace.panel(**{name: value for name, value in self if name != "kind"}, draft=draft)


class NewResearch(Body):
    kind: Literal["documents"] = "documents"
    instruction: str = Field(min_length=1, max_length=LONGEST_INSTRUCTION)
    urls: list[Annotated[str, Field(max_length=LONGEST_URL)]] = Field(default=[], max_length=MOST_DOCUMENTS)
    document_ids: list[Id] = Field(default=[], max_length=100)
    tag: Words | None = None
    since: datetime.date | None = None
    scope: Scope = Scope.MODERATE
    thinking_level: Thinking = Thinking.HIGH
    keep: bool = Field(default=True, description="Leave what the URLs hold in the workspace.")
    max_cost: float | None = Field(default=None, ge=0, le=10**6, description="For Gemini, in US dollars.")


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
    documents = [require_stored(workspace.graph, id) for id in asked.document_ids]
    filters = Filters(documents, tag=asked.tag, since=asked.since)
    brief = Brief(asked.instruction, asked.scope, asked.thinking_level)
    id = submit(workspace, caller.name, Order(brief, asked.urls, filters, asked.keep, asked.max_cost))
    service.researcher.wake()
    response.headers["Location"] = f"/v1/research/{id}"
    return workspace.saved_research(id)


@router.post("/research/draft", status_code=201, openapi_extra=WITH_CONTEXTS)
def draft_research(
    service: Shared, workspace: CallersWorkspace, response: Response, asked: NewPanel
) -> Research:
    """Saves a panel, which starts when it is approved."""
    return queued(service, response, asked.submit(workspace, draft=True))
