"""Routes for members and their keys."""

from typing import Annotated

from pydantic import Field

from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.workspaces.keys import Key, NewKey
from ...graph.workspaces.members import LONGEST_NAME, Member, Role
from .errors import documented
from .guard import ADMIN, READER, Caller, CallersWorkspace, guarded_router
from .parameters import Body, Id, Limit, Offset

router = guarded_router("members")
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class NewMember(Body):
    name: Name
    role: Role = Role.READER


class MemberChange(Body):
    role: Role


class KeyRequest(Body):
    member_id: Id
    name: Name = "key"


@router.get("/me", openapi_extra=READER)
def get_me(caller: Caller) -> Member:
    """Whose key this is, with their workspace and role."""
    return caller


@router.get("/members", openapi_extra=ADMIN)
def list_members(
    workspace: CallersWorkspace, role: Role | None = None, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Member]:
    """By name."""
    return page_of([each for each in workspace.members() if role in (None, each.role)], offset, limit)


@router.post("/members", status_code=201, responses=documented(409), openapi_extra=ADMIN)
def add_member(workspace: CallersWorkspace, member: NewMember) -> Member:
    """They can do nothing until they have a key."""
    return workspace.add_member(member.name, member.role)


@router.patch("/members/{member_id}", responses=documented(409), openapi_extra=ADMIN)
def change_member(workspace: CallersWorkspace, member_id: Id, change: MemberChange) -> Member:
    """The new role holds for all their keys at once."""
    return workspace.set_role(member_id, change.role)


@router.delete("/members/{member_id}", status_code=204, responses=documented(409), openapi_extra=ADMIN)
def remove_member(workspace: CallersWorkspace, member_id: Id) -> None:
    """With their keys and public links. What they have uploaded stays."""
    workspace.remove_member(member_id)


@router.get("/keys", openapi_extra=ADMIN)
def list_keys(
    workspace: CallersWorkspace, member_id: Id | None = None, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Key]:
    """The oldest first, without their secrets."""
    return page_of(workspace.keys(member_id), offset, limit)


@router.post("/keys", status_code=201, openapi_extra=ADMIN)
def create_key(workspace: CallersWorkspace, key: KeyRequest) -> NewKey:
    """This reply is the only place where its secret is shown."""
    return workspace.create_key(key.member_id, key.name)


@router.post("/keys/{key_id}/revoke", responses=documented(409), openapi_extra=ADMIN)
def revoke_key(workspace: CallersWorkspace, key_id: Id) -> Key:
    """It is refused from the next request on, and stays on the list."""
    return workspace.revoke_key(key_id)
