"""Routes for entities, their connections, findings and totals."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from ...core.extraction import EntityType, Relation, Tier
from ...graph.documents.listing import require_stored
from ...graph.exploration.connections import (
    DEEPEST_NEIGHBOURHOOD,
    LONGEST_PATH,
    MOST_PATHS,
    EntityPath,
    Neighbourhood,
)
from ...graph.exploration.entities import EntityDetails, EntitySummary
from ...graph.exploration.findings import CrossReference, CrossReferenceType, Finding
from ...graph.exploration.statistics import Statistics
from ...graph.paging import DEFAULT_ROWS, Page
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import DocumentFilter, EntityFilter, Id, Limit, Offset, Words

router = guarded_router("graph")


class Paths(BaseModel):
    paths: list[EntityPath]


@router.get("/entities", openapi_extra=READER)
def list_entities(
    workspace: CallersWorkspace,
    name: Annotated[Words | None, Query(description="A part of any of its spellings.")] = None,
    type: EntityType | None = None,
    document_id: DocumentFilter = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[EntitySummary]:
    """Those that the most documents name come first."""
    document = document_id and require_stored(workspace.graph, document_id)
    return workspace.entities(name, type=type, document=document, offset=offset, limit=limit)


@router.get("/entities/{entity_id}", openapi_extra=READER)
def get_entity(workspace: CallersWorkspace, entity_id: Id) -> EntityDetails:
    """With its relationships, the findings about it, and the documents that name it."""
    return workspace.entity(entity_id)


@router.get("/entities/{entity_id}/neighbourhood", openapi_extra=READER)
def get_neighbourhood(
    workspace: CallersWorkspace,
    entity_id: Id,
    depth: Annotated[int, Query(ge=1, le=DEEPEST_NEIGHBOURHOOD)] = 1,
    type: Annotated[list[Relation] | None, Query(description="Follow only these.")] = None,
    limit: Limit = DEFAULT_ROWS,
) -> Neighbourhood:
    """The stated relationships around it, the nearest first. They lead through no hub, amount or date."""
    return workspace.neighbourhood(entity_id, depth=depth, types=type or (), limit=limit)


@router.get("/entities/{entity_id}/paths/{other_entity_id}", openapi_extra=READER)
def list_paths(
    workspace: CallersWorkspace,
    entity_id: Id,
    other_entity_id: Id,
    depth: Annotated[int, Query(ge=1, le=LONGEST_PATH)] = 4,
    limit: Annotated[int, Query(ge=1, le=MOST_PATHS)] = 5,
) -> Paths:
    """The shortest chains of stated relationships between the two, through no hub, amount or date."""
    return Paths(paths=workspace.paths(entity_id, other_entity_id, depth=depth, limit=limit))


@router.get("/findings", openapi_extra=READER)
def list_findings(
    workspace: CallersWorkspace,
    text: Annotated[Words | None, Query(description="A part of the claim.")] = None,
    document_id: DocumentFilter = None,
    entity_id: EntityFilter = None,
    tier: Tier | None = None,
    disputed: bool | None = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[Finding]:
    """The most salient come first."""
    document = document_id and require_stored(workspace.graph, document_id)
    return workspace.findings(
        text, document=document, entity=entity_id, tier=tier, disputed=disputed, offset=offset, limit=limit
    )


@router.get("/findings/{finding_id}", openapi_extra=READER)
def get_finding(workspace: CallersWorkspace, finding_id: Id) -> Finding:
    """With its quote."""
    return workspace.finding(finding_id)


@router.get("/cross-references", openapi_extra=READER)
def list_cross_references(
    workspace: CallersWorkspace,
    type: CrossReferenceType | None = None,
    document_id: DocumentFilter = None,
    entity_id: EntityFilter = None,
    finding_id: Id | None = None,
    dismissed: Annotated[bool, Query(description="Those that people have dismissed, instead.")] = False,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[CrossReference]:
    """Where findings agree or conflict, with both quotes. A filter may fit either end."""
    document = document_id and require_stored(workspace.graph, document_id)
    return workspace.cross_references(
        type,
        document=document,
        entity=entity_id,
        finding=finding_id,
        dismissed=dismissed,
        offset=offset,
        limit=limit,
    )


@router.get("/statistics", openapi_extra=READER)
def get_statistics(workspace: CallersWorkspace) -> Statistics:
    """How much the workspace holds."""
    return workspace.statistics()
