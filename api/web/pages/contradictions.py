"""Where the documents disagree, and people's verdicts on that."""

from enum import StrEnum
from typing import Annotated

from fastapi import Form, Request, Response

from ....graph.crossref.reviews import Review
from ....graph.documents.listing import listed_document
from ....graph.exploration.disputes import Dispute, is_about, list_disputes
from ....graph.paging import page_of
from ...rest.guard import EDITOR, READER, CallersWorkspace
from ...rest.parameters import Id, Offset
from ..guard import page_router
from ..links import own_address
from ..parameters import MaybeId, MaybeWords
from ..rendering import redirect, render

router = page_router()
DISPUTES_A_PAGE = 20
NOTICES = {
    Review.CONFIRMED: "Confirmed. It is now under Confirmed.",
    Review.DISMISSED: "Dismissed. Answers no longer mention it. You can undo that under Dismissed.",
    None: "Undone. It is as it was before.",
}


class View(StrEnum):
    OPEN = "open"
    CHANGES = "changes"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


def view_of(dispute: Dispute) -> View:
    if dispute.review:
        return View(dispute.review.value)
    return View.CHANGES if dispute.is_change else View.OPEN


@router.get("/contradictions", openapi_extra=READER)
def contradictions(
    request: Request,
    workspace: CallersWorkspace,
    view: View = View.OPEN,
    about: MaybeWords = None,
    document: MaybeId = None,
    offset: Offset = 0,
) -> Response:
    views: dict[View, list[Dispute]] = {each: [] for each in View}
    for dispute in [*list_disputes(workspace.graph), *list_disputes(workspace.graph, dismissed=True)]:
        if is_about(dispute, about, document):
            views[view_of(dispute)].append(dispute)
    # Settling the only one on the last page must not leave an empty page.
    offset = offset if offset < len(views[view]) else 0
    return render(
        request,
        "contradictions.html",
        disputes=page_of(views[view], offset, DISPUTES_A_PAGE),
        views=views,
        view=view,
        about=about,
        document=document and listed_document(workspace.graph, document),
    )


@router.post("/contradictions/{id}/review", openapi_extra=EDITOR)
def review_contradiction(
    request: Request,
    workspace: CallersWorkspace,
    id: Id,
    review: Annotated[Review | None, Form()] = None,
    next: Annotated[str, Form()] = "",
) -> Response:
    workspace.review_cross_reference(id, review)
    return redirect(request, own_address(next, "/contradictions"), NOTICES[review])
