"""Bearer keys. The graph holds only their hashes, so a key can be shown once and never again."""

import datetime
import hashlib
import secrets
from dataclasses import dataclass

from ...core.errors import NotFoundError
from ..database import Graph
from .members import Member, Role, add_member, as_member, change_access, checked_name, list_members

PREFIX = "evg_"
OWNER = "owner"
SERVE = "serve on port "


@dataclass(frozen=True)
class Key:
    """A member's key. `hint` is how its secret ends, and empty for an account linked for single sign-on."""

    id: str
    name: str
    member: str
    member_id: str
    hint: str
    created: datetime.datetime
    revoked: datetime.datetime | None


@dataclass(frozen=True)
class NewKey(Key):
    """A key that was just made. `secret` is the bearer token, and cannot be shown again."""

    secret: str


def create_key(graph: Graph, member: Member, name: str) -> NewKey:
    secret = PREFIX + secrets.token_hex(32)
    properties = {
        "id": secrets.token_hex(16),
        "name": checked_name(name),
        "sha256": _hashed(secret),
        "hint": secret[-4:],
    }
    if not graph.record("members/create_key", member=member.id, properties=properties):
        raise NotFoundError(f"{member.name} is no longer a member of {graph.workspace}.")
    return NewKey(**vars(_find(graph, properties["id"])), secret=secret)


def list_keys(graph: Graph, member: Member | None = None) -> list[Key]:
    rows = graph.read("members/keys", member=member and member.id, id=None)
    return [Key(**row["key"]) for row in rows]


def revoke_key(graph: Graph, id: str, *, keep_an_admin: bool) -> Key:
    change_access(graph, lambda transaction: transaction.run("members/revoke_key", id=id), keep_an_admin)
    return _find(graph, id)


def key_holder(graph: Graph, secret: str) -> Member | None:
    """Find the member, of whichever workspace, whose key this is. None if it is unknown or revoked."""
    held = held_key(graph, secret)
    return held[0] if held else None


def held_key(graph: Graph, secret: str) -> tuple[Member, str] | None:
    """Find a key's holder and its id."""
    rows = graph.read("members/key_holder", sha256=_hashed(secret))
    return (as_member(rows[0]), rows[0]["key"]) if rows else None


def owners_key(graph: Graph, port: int) -> NewKey | None:
    """Make a key for whoever starts the server, in place of the one from the last start on this port.

    None if there is no admin `owner`, or if a team has revoked that key and has another way in.
    """
    members = list_members(graph) or [add_member(graph, OWNER, Role.ADMIN)]
    owner = next((each for each in members if (each.name, each.role) == (OWNER, Role.ADMIN)), None)
    if owner is None:
        return None
    is_in_use = any(each.name.startswith(SERVE) and not each.revoked for each in list_keys(graph, owner))
    if not is_in_use and members != [owner] and graph.record("members/admin_keys"):
        return None
    graph.record("members/delete_keys", member=owner.id, name=f"{SERVE}{port}")
    return create_key(graph, owner, f"{SERVE}{port}")


def _find(graph: Graph, id: str) -> Key:
    rows = graph.read("members/keys", member=None, id=id)
    if not rows:
        raise NotFoundError(f"The workspace {graph.workspace} has no key with that id. List the keys.")
    return Key(**rows[0]["key"])


def _hashed(secret: str) -> str:
    # 256 random bits cannot be guessed, so a salt or a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
