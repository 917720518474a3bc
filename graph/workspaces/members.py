"""Who may use a workspace over the network, and in which role."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from ...core.choices import choose
from ...core.errors import ConflictError, NotFoundError, UsageError
from ...core.ids import make_id
from ..database import Graph, Row

LONGEST_NAME = 100


class Role(StrEnum):
    """Each may do all that those before it may."""

    READER = "reader"
    EDITOR = "editor"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


@dataclass(frozen=True)
class Member:
    id: str
    workspace: str
    name: str
    role: Role
    created: datetime.datetime


def member_id(workspace: str, name: str) -> str:
    return make_id(workspace, "member", name.casefold())


def add_member(graph: Graph, name: str, role: str) -> Member:
    """Also makes the workspace, if there is none yet."""
    name = checked_name(name)
    properties = {
        "id": member_id(graph.workspace, name),
        "name": name,
        "role": choose(Role, role, "role").value,
    }
    rows = graph.writing(
        lambda transaction: transaction.run("members/add", **properties), during_rebuild=True
    )
    if not rows:
        raise ConflictError(f"The workspace {graph.workspace} already has a member {name}.")
    return as_member(rows[0])


def list_members(graph: Graph) -> list[Member]:
    return [as_member(row) for row in graph.read("members/list")]


def find_member(graph: Graph, reference: str) -> Member:
    """By id, else by name."""
    members = list_members(graph)
    found = [each for each in members if each.id == reference]
    found = found or [each for each in members if each.name.casefold() == reference.strip().casefold()]
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no member {reference}. List the members.")
    return found[0]


def memberships(graph: Graph, name: str) -> list[Member]:
    """In every workspace. Beyond ASCII the case must match, as other letters lower to the same ones."""
    rows = graph.read("members/memberships", name=name, lowered=name.lower() if name.isascii() else None)
    return [as_member(row) for row in rows]


def set_role(graph: Graph, member: Member, role: str) -> Member:
    graph.record("members/set_role", id=member.id, role=choose(Role, role, "role").value)
    return find_member(graph, member.id)


def remove_member(graph: Graph, member: Member) -> None:
    """With their keys, channels, subscriptions and alerts."""
    while graph.record("events/delete_all", member=member.id)[0]["deleted"]:
        pass
    graph.record("members/remove", id=member.id)


def checked_name(name: str) -> str:
    if not (0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise UsageError(f"A name has from 1 to {LONGEST_NAME} characters, all of them printable.")
    return name.strip()


def as_member(row: Row) -> Member:
    return Member(**row["member"] | {"role": Role(row["member"]["role"])})
