"""What changed between two documents."""

from collections import Counter
from typing import Annotated

from fastapi import Request, Response

from ....graph.documents.choices import choices
from ....graph.documents.listing import require_stored
from ....graph.paging import page_of
from ....research.changes.results import ChangeType
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Offset
from ..guard import page_router
from ..parameters import Blank, MaybeId, MaybeWords
from ..rendering import render

router = page_router()
CHANGES_A_PAGE = 50


@router.get("/compare", openapi_extra=READER)
def compare(
    request: Request,
    workspace: CallersWorkspace,
    old: MaybeId = None,
    new: MaybeId = None,
    aspect: MaybeWords = None,
    change: Annotated[ChangeType | None, Blank] = None,
    offset: Offset = 0,
) -> Response:
    graph, changes = workspace.graph, None
    if old and new and old != new:
        changes = workspace.compare(require_stored(graph, old), require_stored(graph, new), aspect=aspect)
    shown = [each for each in changes or [] if change in (None, each.change)]
    return render(
        request,
        "compare.html",
        choices=choices(graph, [old, new]),
        old=old,
        new=new,
        aspect=aspect,
        change=change,
        counts=None if changes is None else Counter(each.change for each in changes),
        changes=page_of(shown, offset, CHANGES_A_PAGE),
    )
