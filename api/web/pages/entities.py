"""The entities: the list, each one's page, and the decisions on which of them are one."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from ....core.extraction import EntityType
from ....graph.documents.listing import require_stored
from ....graph.exploration.entities import find_entity, named_in, relationships_of
from ....graph.exploration.timelines import timeline
from ....graph.paging import DEFAULT_ROWS, page_of
from ....graph.resolution.decisions import EntityDecision
from ....graph.resolution.subjects import separable_spellings
from ...rest.guard import EDITOR, READER, CallersWorkspace
from ...rest.parameters import Id, Offset, Words
from ...workspace import Workspace
from ..forms import blame
from ..guard import page_router
from ..links import own_address, url, with_query
from ..names import picked
from ..parameters import MaybeWords
from ..rendering import redirect, render

router = page_router()

CASES_A_PAGE = 10
Name = Annotated[Words, Form()]
Part = Literal["relationships", "timeline", "findings", "documents"]
Back = Annotated[str | None, Form()]


@router.get("/entities", openapi_extra=READER)
def list_entities(
    request: Request,
    workspace: CallersWorkspace,
    q: MaybeWords = None,
    type: MaybeWords = None,
    offset: Offset = 0,
) -> Response:
    page = workspace.entities(q, type=type, offset=offset)
    return render(request, "entities.html", page=page, q=q, type=type, types=list(EntityType))


@router.get("/entities/review", openapi_extra=READER)
def review(
    request: Request, workspace: CallersWorkspace, offset: Offset = 0, decided: Id | None = None
) -> Response:
    page = workspace.review_entities(offset=offset, limit=CASES_A_PAGE)
    return render(request, "entity_review.html", page=page, decided=_decision(workspace, decided))


@router.get("/entities/decisions", openapi_extra=READER)
def list_decisions(request: Request, workspace: CallersWorkspace, offset: Offset = 0) -> Response:
    page = page_of(workspace.entity_decisions(), offset, DEFAULT_ROWS)
    return render(request, "entity_decisions.html", page=page)


@router.get("/entities/{entity_id}", openapi_extra=READER)
def show_entity(
    request: Request, workspace: CallersWorkspace, entity_id: Id, decided: Id | None = None
) -> Response:
    entity = workspace.entity(entity_id)
    return render(
        request,
        "entity.html",
        entity=entity,
        timeline=workspace.timeline(entity.id),
        separable=separable_spellings(workspace.graph, entity.id),
        departure=next((each for each in workspace.departures() if each.entity_id == entity.id), None),
        decided=_decision(workspace, decided),
    )


@router.get("/entities/{entity_id}/{part}", openapi_extra=READER)
def show_part(
    request: Request, workspace: CallersWorkspace, entity_id: Id, part: Part, offset: Offset = 0
) -> Response:
    """The whole of a list, of which the entity's page has the beginning."""
    graph, entity = workspace.graph, find_entity(workspace.graph, entity_id)
    if part == "findings":
        page = workspace.findings(entity=entity.id, offset=offset)
    else:
        read = {"relationships": relationships_of, "timeline": timeline, "documents": named_in}[part]
        page = read(graph, entity.id, offset, DEFAULT_ROWS)
    return render(request, "entity_list.html", entity=entity, part=part, page=page)


@router.post("/entities/merge", openapi_extra=EDITOR)
def merge(
    request: Request, workspace: CallersWorkspace, entity: Name, other: Name, back: Back = None
) -> Response:
    with blame("other"):
        decision = workspace.merge_entities(entity, picked(workspace, other))
    return _after(request, decision, back)


@router.post("/entities/split", openapi_extra=EDITOR)
def split(
    request: Request, workspace: CallersWorkspace, entity: Name, other: Name, back: Back = None
) -> Response:
    return _after(request, workspace.split_entity(entity, other), back)


@router.post("/entities/set-apart", openapi_extra=EDITOR)
def set_apart(
    request: Request, workspace: CallersWorkspace, entity: Name, document: Annotated[Id, Form()]
) -> Response:
    decision = workspace.split_entity(entity, document=require_stored(workspace.graph, document))
    return _after(request, decision, None if decision.entity_id else url("/entities/decisions"))


@router.post("/entities/decisions/{decision_id}/undo", openapi_extra=EDITOR)
def undo(request: Request, workspace: CallersWorkspace, decision_id: Id, back: Back = None) -> Response:
    undone = workspace.undo_entity_decision(decision_id)
    return redirect(request, own_address(back, "/entities/decisions"), f"The {undone.kind} is undone.")


def _after(request: Request, decision: EntityDecision, back: str | None) -> Response:
    """The next page offers to undo it. An entity's own page may have a new address by then."""
    address = own_address(back) if back else url(f"/entities/{decision.entity_id}")
    return redirect(request, with_query(address.partition("?")[0], {"decided": decision.id}))


def _decision(workspace: Workspace, id: str | None) -> EntityDecision | None:
    return next((each for each in workspace.entity_decisions() if each.id == id), None) if id else None
