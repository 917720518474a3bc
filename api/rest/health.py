"""Routes for the documents' quality and staleness, and for people's decisions on their upkeep."""

import datetime
from typing import Annotated

from fastapi import Query
from pydantic import Field

from ...core.extraction import Kind
from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...insights.health.departures import Departure
from ...insights.health.results import Action, DocumentHealth, HealthDetails, HealthSummary, Signal
from ...insights.health.upkeep import LONGEST_NAME
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset, Words

router = guarded_router("document health")

On = Annotated[datetime.date | None, Query(description="As on this day, and not today.")]


class UpkeepChange(Body):
    """A field that is left out stays as it is, and null takes its decision back."""

    kind: Kind | None = None
    reviewer: str | None = Field(default=None, min_length=1, max_length=LONGEST_NAME)
    reviewed: datetime.date | None = Field(default=None, description="When it was found to hold still.")


class NewDeparture(Body):
    entity_id: Id
    date: datetime.date | None = Field(default=None, description="By default today.")


@router.get("/document-health", openapi_extra=READER)
def list_document_health(
    workspace: CallersWorkspace,
    action: Action | None = None,
    signal: Signal | None = None,
    kind: Kind | None = None,
    reviewer: Annotated[Words | None, Query(description="A part of the reviewer's name.")] = None,
    on: On = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[DocumentHealth]:
    """Each document's quality and staleness, the stalest first."""
    found = workspace.health(action=action, signal=signal, kind=kind, reviewer=reviewer, on=on)
    return page_of(found, offset, limit)


@router.get("/document-health/summary", openapi_extra=READER)
def summarise_document_health(workspace: CallersWorkspace, on: On = None) -> HealthSummary:
    """The means, and how many documents have each action and signal."""
    return workspace.health_summary(on=on)


@router.get("/documents/{document_id}/health", openapi_extra=READER)
def read_document_health(workspace: CallersWorkspace, document_id: Id, on: On = None) -> HealthDetails:
    """With the gaps in its text, and the history of its scores."""
    return workspace.document_health(require_stored(workspace.graph, document_id), on=on)


@router.patch("/documents/{document_id}/health", openapi_extra=EDITOR)
def change_upkeep(workspace: CallersWorkspace, document_id: Id, change: UpkeepChange) -> HealthDetails:
    """Set its kind, assign a reviewer, or mark it reviewed."""
    document = require_stored(workspace.graph, document_id)
    return workspace.decide_upkeep(document, change.model_dump(exclude_unset=True))


@router.get("/departures", openapi_extra=READER)
def list_departures(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Departure]:
    """The people who are marked as having left."""
    return page_of(workspace.departures(), offset, limit)


@router.post("/departures", status_code=201, openapi_extra=EDITOR)
def mark_departed(workspace: CallersWorkspace, departure: NewDeparture) -> Departure:
    """What they wrote is flagged, and they are no longer suggested as a reviewer."""
    return workspace.mark_departed(departure.entity_id, departure.date)


@router.delete("/departures/{entity_id}", status_code=204, openapi_extra=EDITOR)
def unmark_departed(workspace: CallersWorkspace, entity_id: Id) -> None:
    """Take that back."""
    workspace.unmark_departed(entity_id)
