"""The documents that are out of date or weak, and the people who have left."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from ....core.extraction import Kind
from ....graph.documents.listing import require_stored
from ....graph.paging import DEFAULT_ROWS, page_of
from ....insights.health import scores
from ...rest.guard import EDITOR, READER, CallersWorkspace
from ...rest.parameters import Id, Offset
from ..guard import page_router
from ..links import own_address, url
from ..parameters import MaybeKind, MaybeWords
from ..rendering import redirect, render

router = page_router()

Undo = Annotated[bool, Form()]


@router.get("/health", openapi_extra=READER)
def list_health(
    request: Request,
    workspace: CallersWorkspace,
    action: MaybeWords = None,
    signal: MaybeWords = None,
    kind: MaybeKind = None,
    reviewer: MaybeWords = None,
    order: Literal["stalest", "weakest"] = "stalest",
    offset: Offset = 0,
) -> Response:
    every = workspace.health()
    found = scores.narrowed(every, action, signal, kind, reviewer)
    if order == "weakest":
        found.sort(key=lambda each: each.quality)
    return render(
        request,
        "health.html",
        page=page_of(found, offset, DEFAULT_ROWS),
        summary=scores.summarise(every),
        chosen={"action": action, "signal": signal, "kind": kind, "reviewer": reviewer, "order": order},
        kinds=list(Kind),
        today=scores.today(),
    )


@router.post("/health/{document_id}/reviewed", openapi_extra=EDITOR)
def mark_reviewed(
    request: Request,
    workspace: CallersWorkspace,
    document_id: Id,
    undo: Undo = False,
    back: Annotated[str | None, Form()] = None,
) -> Response:
    document = require_stored(workspace.graph, document_id)
    health = workspace.unmark_reviewed(document) if undo else workspace.mark_reviewed(document)
    notice = (
        f"The last review of {health.document} is undone."
        if undo
        else f"{health.document} is marked as reviewed."
    )
    return redirect(request, own_address(back, "/health"), notice)


@router.post("/entities/{entity_id}/departure", openapi_extra=EDITOR)
def mark_departed(
    request: Request, workspace: CallersWorkspace, entity_id: Id, undo: Undo = False
) -> Response:
    if undo:
        workspace.unmark_departed(entity_id)
    else:
        workspace.mark_departed(entity_id)
    notice = "Taken back." if undo else "Marked as departed. What they wrote is flagged under Health."
    return redirect(request, url(f"/entities/{entity_id}"), notice)
