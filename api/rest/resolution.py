"""Routes that decide which names are one entity."""

from typing import Annotated

from pydantic import BaseModel, Field

from ...core.errors import UsageError
from ...core.extraction import EntityType
from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.resolution.decisions import EntityDecision
from ...graph.resolution.matching import Match
from ...graph.resolution.review import ReviewCase
from ...graph.resolution.settling import Settlement
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset, Words

router = guarded_router("entities")
# The caller waits for Gemini.
MOST_CASES_SETTLED = 100


class NamePair(Body):
    a: Words
    b: Words
    type: EntityType


class EntityMerge(Body):
    other_entity_id: Id


class EntitySplit(Body):
    """Give one of the two."""

    other_entity_id: Annotated[Id | None, Field(description="An entity that this one is not.")] = None
    spelling: Annotated[Words | None, Field(description="One of its names, which is to leave it.")] = None


class CasesToSettle(Body):
    type: EntityType | None = None
    offset: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    limit: Annotated[int, Field(ge=1, le=MOST_CASES_SETTLED)] = DEFAULT_ROWS


class Settlements(BaseModel):
    settlements: list[Settlement]


@router.post("/entity-matches", openapi_extra=READER)
def match_names(workspace: CallersWorkspace, pair: NamePair) -> Match:
    """Whether two names would be one entity, and why. It changes nothing."""
    return workspace.match_names(pair.a, pair.b, pair.type)


@router.get("/entity-reviews", openapi_extra=READER)
def list_review_cases(
    workspace: CallersWorkspace,
    type: EntityType | None = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[ReviewCase]:
    """The pairs of entities that may be one, the most alike first."""
    return workspace.review_entities(type=type, offset=offset, limit=limit)


@router.post("/entity-reviews/settle", openapi_extra=EDITOR)
def settle_review_cases(workspace: CallersWorkspace, cases: CasesToSettle) -> Settlements:
    """Has Gemini decide them, where it is sure. The operator must have agreed that text goes to Google."""
    settled = workspace.settle_entities(type=cases.type, offset=cases.offset, limit=cases.limit)
    return Settlements(settlements=settled)


@router.post("/entities/{entity_id}/merge", status_code=201, openapi_extra=EDITOR)
def merge_entities(workspace: CallersWorkspace, entity_id: Id, merge: EntityMerge) -> EntityDecision:
    """The other entity becomes a part of this one. Its id leads here from then on."""
    return workspace.merge_entities(entity_id, merge.other_entity_id)


@router.post("/entities/{entity_id}/split", status_code=201, openapi_extra=EDITOR)
def split_entity(workspace: CallersWorkspace, entity_id: Id, split: EntitySplit) -> EntityDecision:
    """Keeps it apart from another entity, or from one of its own names."""
    other = split.other_entity_id or split.spelling
    if other is None or (split.other_entity_id and split.spelling):
        raise UsageError("Give either other_entity_id or spelling.")
    return workspace.split_entity(entity_id, other)


@router.post("/entities/{entity_id}/split/{document_id}", status_code=201, openapi_extra=EDITOR)
def split_entity_in_document(workspace: CallersWorkspace, entity_id: Id, document_id: Id) -> EntityDecision:
    """In this document its name means something else."""
    return workspace.split_entity(entity_id, document=require_stored(workspace.graph, document_id))


@router.get("/entity-decisions", openapi_extra=READER)
def list_entity_decisions(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[EntityDecision]:
    """The merges and splits, people's first."""
    return page_of(workspace.entity_decisions(), offset, limit)


@router.delete("/entity-decisions/{entity_decision_id}", status_code=204, openapi_extra=EDITOR)
def undo_entity_decision(workspace: CallersWorkspace, entity_decision_id: Id) -> None:
    """Leaves the graph as if it had never been made."""
    workspace.undo_entity_decision(entity_decision_id)
