"""Settings: when a member's digest comes, and what it would say now."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import BaseModel

from ....insights.digests.timing import Weekday, zones
from ...rest.guard import READER, Caller, CallersWorkspace
from ..guard import page_router
from ..links import url
from ..rendering import redirect, render
from .inbox import address_of

router = page_router()
HERE = "/settings/digest"


class DigestForm(BaseModel):
    frequency: str
    day: str = Weekday.MONDAY
    time: str = "08:00"
    zone: str = "UTC"


@router.get(HERE, openapi_extra=READER)
def digest(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    return render(
        request,
        "settings/digest.html",
        schedule=workspace.digest_schedule(caller.id),
        channels=[each for each in workspace.channels(caller.id) if each.receives != "alerts"],
        days=list(Weekday),
        zones=[(name, name.replace("_", " ")) for name in zones().values()],
    )


@router.get(HERE + "/preview", openapi_extra=READER)
def preview(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    return render(request, "settings/preview.html", digest=workspace.digest(caller.id), address_of=address_of)


@router.post(HERE, openapi_extra=READER)
def schedule(
    request: Request, workspace: CallersWorkspace, caller: Caller, fields: Annotated[DigestForm, Form()]
) -> Response:
    if fields.frequency == "never":
        workspace.stop_digest(caller.id)
        return redirect(request, url(HERE), "You get no digest.")
    workspace.schedule_digest(member=caller.id, **fields.model_dump())
    return redirect(request, url(HERE), "The schedule is saved.")


@router.post(HERE + "/send", openapi_extra=READER)
def send(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    made = workspace.digest(caller.id)
    if any(each.error for each in workspace.send_digest(made, caller.id)):
        return redirect(request, url("/settings/channels"))  # which says why
    notice = "There is nothing to tell, so nothing was sent." if made.is_empty else "The digest is sent."
    return redirect(request, url("/inbox"), notice)
