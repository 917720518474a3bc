"""Routes that cannot be derived, since each chooses between methods or puts several together."""

import datetime
from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, Field

from ...core.errors import UsageError
from ...core.extraction import Kind
from ...graph.documents.listing import require_stored
from ...graph.resolution.decisions import EntityDecision
from ...graph.workspaces.members import Member
from ...insights.alerts.deliveries import Delivery
from ...insights.digests.gathering import Digest
from ...insights.health.results import HealthDetails
from ...insights.health.upkeep import LONGEST_NAME
from ..methods.digests import Digests
from ..workspace import with_ids
from .guard import EDITOR, READER, Caller, CallersWorkspace, guarded_router
from .parameters import Body, Id, ReportName, ReportRun, Words
from .routes import result_of

router = guarded_router()


@router.get("/me", tags=["team"], openapi_extra=READER)
def get_me(caller: Caller) -> Member:
    """Say whose key this is, with their workspace and role."""
    return caller


ToolName = Annotated[str, Path(max_length=100, examples=["calculate"])]


class ToolCall(Body):
    arguments: dict[Words, Any] = Field(default={}, max_length=20)


class ToolResult(BaseModel):
    result: dict[str, Any]


@router.post("/tools/{tool}", tags=["agent"], openapi_extra=READER)
def use_tool(workspace: CallersWorkspace, tool: ToolName, call: ToolCall) -> ToolResult:
    """Use one of the agent's tools by itself. It needs no model."""
    return ToolResult(result=with_ids(workspace.use_tool(tool, **call.arguments), workspace))


class Succession(Body):
    replaces: bool = Field(
        default=True, description="False says that the two are not versions of each other."
    )


@router.put(
    "/documents/{document_id}/successors/{new_document_id}",
    tags=["versions"],
    status_code=204,
    openapi_extra=EDITOR,
)
def supersede(
    workspace: CallersWorkspace, document_id: Id, new_document_id: Id, succession: Succession
) -> None:
    """Says that the second document replaces the first, or that it does not."""
    old, new = (require_stored(workspace.graph, id) for id in (document_id, new_document_id))
    (workspace.supersede if succession.replaces else workspace.separate_versions)(old, new)


class UpkeepChange(Body):
    """A field that is left out stays as it is, and null takes its decision back."""

    kind: Kind | None = None
    reviewer: str | None = Field(default=None, min_length=1, max_length=LONGEST_NAME)
    reviewed: datetime.date | None = Field(default=None, description="When it was found to hold still.")


@router.patch("/documents/{document_id}/health", tags=["health"], openapi_extra=EDITOR)
def change_upkeep(workspace: CallersWorkspace, document_id: Id, change: UpkeepChange) -> HealthDetails:
    """Set its kind, assign a reviewer, or mark it reviewed."""
    document = require_stored(workspace.graph, document_id)
    return workspace.decide_upkeep(document, change.model_dump(exclude_unset=True))


class EntitySplit(Body):
    """Give one of the two."""

    other_entity_id: Annotated[Id | None, Field(description="An entity that this one is not.")] = None
    spelling: Annotated[Words | None, Field(description="One of its names, which is to leave it.")] = None


@router.post("/entities/{entity_id}/split", tags=["resolving"], status_code=201, openapi_extra=EDITOR)
def split_entity(workspace: CallersWorkspace, entity_id: Id, split: EntitySplit) -> EntityDecision:
    """Keep an entity apart from another, or from one of its own names."""
    other = split.other_entity_id or split.spelling
    if other is None or (split.other_entity_id and split.spelling):
        raise UsageError("Give either other_entity_id or spelling.")
    return workspace.split_entity(entity_id, other)


class ReportCypher(BaseModel):
    query: str
    graph_query: str | None


@router.post("/reports/{name}/cypher", tags=["queries"], openapi_extra=READER)
def get_report_cypher(
    workspace: CallersWorkspace, name: ReportName, run: ReportRun | None = None
) -> ReportCypher:
    """Give a report's queries with the parameters written in, for Neo4j Browser."""
    given, has_graph = run.parameters if run else {}, workspace.report_definition(name).graph_query
    return ReportCypher(
        query=workspace.report_cypher(name, **given),
        graph_query=workspace.report_graph_cypher(name, **given) if has_graph else None,
    )


class SentDigest(BaseModel):
    digest: Digest
    deliveries: list[Delivery]


@router.post("/digest", tags=["digests"], openapi_extra=READER)
def send_digest(
    workspace: CallersWorkspace, caller: Caller, digest: Annotated[Digest, result_of(Digests.digest)]
) -> SentDigest:
    """Send the digest to the caller's inbox and channels, unless it is empty."""
    return SentDigest(digest=digest, deliveries=workspace.send_digest(digest, caller.id))
