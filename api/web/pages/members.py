"""Settings: the members and their keys."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import BaseModel

from ....core.errors import UsageError
from ....graph.workspaces.keys import NewKey
from ....graph.workspaces.members import Member, Role
from ...rest.guard import ADMIN, Caller, CallersWorkspace
from ...rest.parameters import Id
from ..guard import page_router
from ..links import url
from ..parameters import MaybeWords
from ..rendering import redirect, redirect_with_secret, render

router = page_router()
HERE = "/settings/members"


class MemberForm(BaseModel):
    name: str = ""
    role: Role = Role.READER


class KeyForm(BaseModel):
    member: Id
    name: MaybeWords = None


@router.get(HERE, openapi_extra=ADMIN)
def members(request: Request, workspace: CallersWorkspace) -> Response:
    found = {"members": workspace.members(), "keys": workspace.keys(), "roles": list(Role)}
    return render(request, "settings/members.html", **found)


@router.post(HERE, openapi_extra=ADMIN)
def add_member(
    request: Request, workspace: CallersWorkspace, fields: Annotated[MemberForm, Form()]
) -> Response:
    member = workspace.add_member(fields.name, fields.role)
    return _show(request, workspace.create_key(member.id, "first key"))


@router.post(HERE + "/{id}/role", openapi_extra=ADMIN)
def set_role(
    request: Request, workspace: CallersWorkspace, caller: Caller, id: Id, role: Annotated[Role, Form()]
) -> Response:
    member = workspace.set_role(_other_than(caller, id), role)
    return redirect(request, url(HERE), f"{member.name} now has the role {member.role}.")


@router.post(HERE + "/{id}/remove", openapi_extra=ADMIN)
def remove_member(request: Request, workspace: CallersWorkspace, caller: Caller, id: Id) -> Response:
    return redirect(
        request, url(HERE), f"{workspace.remove_member(_other_than(caller, id)).name} is removed."
    )


@router.post("/settings/keys", openapi_extra=ADMIN)
def create_key(request: Request, workspace: CallersWorkspace, fields: Annotated[KeyForm, Form()]) -> Response:
    return _show(request, workspace.create_key(fields.member, fields.name or "key"))


@router.post("/settings/keys/{id}/revoke", openapi_extra=ADMIN)
def revoke_key(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    key = workspace.revoke_key(id)
    return redirect(request, url(HERE), f"The key “{key.name}” of {key.member} is revoked.")


def _other_than(caller: Member, id: str) -> str:
    """So that a slip leaves no workspace without an admin."""
    if id == caller.id:
        raise UsageError("You cannot remove yourself or change your own role. Ask another admin.")
    return id


def _show(request: Request, key: NewKey) -> Response:
    heading, advice = f"A key for {key.member}", "It signs in here, and opens the REST API. Pass it on now."
    return redirect_with_secret(request, url(HERE), heading=heading, advice=advice, value=key.secret)
