"""Displays the members and their keys."""

from typing import Any

from ...graph.workspaces.keys import Key, NewKey
from ...graph.workspaces.members import Member
from ..methods.team import Team
from .displays import rows, says, shows
from .terminal import note, show

says(Team.add_member, "Added {result.name} to {result.workspace}, as {result.role}.")
says(Team.set_role, "{result.name} is now {result.role}.")
says(Team.remove_member, "Removed {result.name}, with their keys.")


@rows(Team.members, if_empty="There are no members. Add one with `evigraph members add`.")
def _member_row(each: Member) -> dict[str, Any]:
    return {"name": each.name, "role": each.role, "since": each.created.date()}


@rows(Team.keys, if_empty="There are no keys. Make one with `evigraph keys create`.")
def _key_row(key: Key) -> dict[str, Any]:
    revoked = key.revoked and key.revoked.date()
    return {"id": key.id, "member": key.member, "name": key.name, "ends in": key.hint, "revoked": revoked}


@shows(Team.create_key)
def _show_secret(key: NewKey) -> None:
    note(f"A key for {key.member}. Copy it now: it cannot be shown again.")
    show(key.secret)


@shows(Team.revoke_key)
def _show_revoked(key: Key) -> None:
    show(f"Revoked the key of {key.member} {f'that ends in {key.hint}' if key.hint else f'for {key.name}'}.")
