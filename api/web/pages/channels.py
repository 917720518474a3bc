"""Settings: a member's own channels, and for an admin the shared ones."""

from typing import Annotated, Any, Literal

from fastapi import Form, Request, Response
from pydantic import BaseModel

from ....core.errors import ConflictError, UsageError
from ....graph.workspaces.members import Member
from ....insights.alerts.channels import Receives
from ....providers.channels.targets import ChannelKind
from ...rest.guard import ADMIN, READER, Caller, CallersWorkspace
from ...rest.parameters import Id
from ...workspace import Workspace
from ..forms import blame
from ..guard import page_router
from ..links import url
from ..parameters import Blank, MaybeWords
from ..rendering import redirect, redirect_with_secret, render

router = page_router()
DELIVERIES_SHOWN = 15
OWN, SHARED = "/settings/channels", "/settings/shared-channels"
Action = Literal["test", "retry", "remove"]


class ChannelForm(BaseModel):
    address: str = ""
    kind: Annotated[ChannelKind | None, Blank] = None
    name: MaybeWords = None
    receives: Receives = Receives.ALL


@router.get(OWN, openapi_extra=READER)
def own_channels(request: Request, workspace: CallersWorkspace, caller: Caller) -> Response:
    return _page(request, workspace, caller)


@router.post(OWN, openapi_extra=READER)
def add_own(
    request: Request, workspace: CallersWorkspace, caller: Caller, fields: Annotated[ChannelForm, Form()]
) -> Response:
    return _add(request, workspace, caller, fields)


@router.post(OWN + "/{id}/{action}", openapi_extra=READER)
def use_own(
    request: Request, workspace: CallersWorkspace, caller: Caller, id: Id, action: Action
) -> Response:
    return _use(request, workspace, caller, id, action)


@router.get(SHARED, openapi_extra=ADMIN)
def shared_channels(request: Request, workspace: CallersWorkspace) -> Response:
    return _page(request, workspace, None)


@router.post(SHARED, openapi_extra=ADMIN)
def add_shared(
    request: Request, workspace: CallersWorkspace, fields: Annotated[ChannelForm, Form()]
) -> Response:
    return _add(request, workspace, None, fields)


@router.post(SHARED + "/{id}/{action}", openapi_extra=ADMIN)
def use_shared(request: Request, workspace: CallersWorkspace, id: Id, action: Action) -> Response:
    return _use(request, workspace, None, id, action)


def _whose(owner: Member | None) -> dict[str, Any]:
    return {"member": owner.id} if owner else {"shared": True}


def _add(request: Request, workspace: Workspace, owner: Member | None, fields: ChannelForm) -> Response:
    with blame("name", ConflictError), blame("address", UsageError):
        added = workspace.add_channel(**fields.model_dump(), **_whose(owner))
    address = url(OWN if owner else SHARED)
    if added.secret:
        advice = "Its messages are signed with this. Give it to the receiver now."
        heading = f"The secret of {added.name}"
        return redirect_with_secret(request, address, heading=heading, advice=advice, value=added.secret)
    return redirect(request, address, "The channel is added. Send it a test.")


def _use(request: Request, workspace: Workspace, owner: Member | None, id: str, action: Action) -> Response:
    """A failure has no notice, as it shows beside the channel."""
    if action == "remove":
        workspace.remove_channel(id, **_whose(owner))
        notice = "The channel is removed."
    elif action == "test":
        notice = None if workspace.test_channel(id, **_whose(owner)).error else "The test has been sent."
    else:
        has_failed = any(each.error for each in workspace.retry_channel(id, **_whose(owner)))
        notice = None if has_failed else "Nothing is waiting for it any more."
    return redirect(request, url(OWN if owner else SHARED), notice)


def _page(request: Request, workspace: Workspace, owner: Member | None) -> Response:
    return render(
        request,
        "settings/channels.html",
        is_shared=owner is None,
        address=url(OWN if owner else SHARED),
        channels=workspace.channels(**_whose(owner)),
        deliveries=workspace.deliveries(**_whose(owner), limit=DELIVERIES_SHOWN),
        has_mail_server=bool(workspace.settings.smtp_url),
    )
