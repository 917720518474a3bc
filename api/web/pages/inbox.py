"""The inbox. A link in a message comes through here, so that the click is noted."""

from typing import Annotated

from fastapi import Path, Request, Response

from ....insights.alerts.items import Item
from ...rest.guard import READER, Caller, CallersWorkspace
from ...rest.parameters import Id, Offset
from ..guard import page_router
from ..links import source_url, url
from ..rendering import redirect, render

router = page_router()
ALERTS_A_PAGE = 20
PAGES = {
    "document": "/documents/{}",
    "documents": "/documents",
    "entity": "/entities/{}",
    "contradictions": "/contradictions",
    "research": "/research/{}",
    "report": "/reports/{}",
    "health": "/health",
}


@router.get("/inbox", openapi_extra=READER)
def inbox(
    request: Request, workspace: CallersWorkspace, caller: Caller, unread: bool = False, offset: Offset = 0
) -> Response:
    alerts = workspace.alerts(caller.id, unread=unread, offset=offset, limit=ALERTS_A_PAGE)
    return render(
        request,
        "inbox.html",
        alerts=alerts,
        only_unread=unread,
        unread=workspace.alerts(caller.id, unread=True, limit=1).total,
        is_subscribed=bool(alerts.total or workspace.subscriptions(caller.id)),
    )


@router.post("/inbox/read", openapi_extra=READER)
def mark_all_read(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    workspace.mark_alerts_read(caller.id)
    return redirect(request, url("/inbox"), "All are marked as read.")


@router.get("/inbox/{id}", openapi_extra=READER)
def alert(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    return render(request, "alert.html", alert=workspace.mark_alert(id, caller.id))


@router.post("/inbox/{id}/unread", openapi_extra=READER)
def mark_unread(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    workspace.mark_alert(id, caller.id, read=False)
    return redirect(request, url("/inbox"))


@router.get("/inbox/{id}/open", openapi_extra=READER)
def open_alert(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    workspace.mark_alert(id, caller.id, clicked=True)
    return redirect(request, url(f"/inbox/{id}"))


@router.get("/inbox/{id}/open/{number}", openapi_extra=READER)
def open_item(
    request: Request, workspace: CallersWorkspace, caller: Caller, id: Id, number: Annotated[int, Path(ge=0)]
) -> Response:
    items = workspace.mark_alert(id, caller.id, clicked=True).items[number : number + 1]
    address = address_of(items[0]) if items else None
    return redirect(request, address or url(f"/inbox/{id}"))


def address_of(item: Item) -> str | None:
    """A line that quotes one document opens it at the quote."""
    if item.about == "document" and item.quotes:
        return source_url(item.quotes[0])
    return item.about and url(PAGES[item.about].format(item.about_id))
