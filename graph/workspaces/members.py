"""Who may use a workspace over the network, and in which role."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ...core.choices import choose
from ...core.errors import ConflictError, NotFoundError, UsageError
from ...core.ids import make_id
from ..database import Graph, Row, Transaction

LONGEST_NAME = 100
LAST_ADMIN = "That would leave no admin who can sign in. First make another key, or another admin with a key."


class Role(StrEnum):
    """What a member may do. Each role includes those before it."""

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


def former_name(name: str) -> str:
    """Give the name of a removed member. No later member can take it, as no name holds a no-break space."""
    return f"{name}\N{NO-BREAK SPACE}(removed)"


def add_member(graph: Graph, name: str, role: str) -> Member:
    """Add a member, and make the workspace if there is none yet."""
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
    """Find a member by id, or else by name."""
    members = list_members(graph)
    found = [each for each in members if each.id == reference]
    found = found or [each for each in members if each.name.casefold() == reference.strip().casefold()]
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no member {reference}. List the members.")
    return found[0]


def set_role(graph: Graph, member: Member, role: str, *, keep_an_admin: bool) -> Member:
    role = choose(Role, role, "role").value
    change_access(graph, lambda each: each.run("members/set_role", id=member.id, role=role), keep_an_admin)
    return find_member(graph, member.id)


def remove_member(graph: Graph, member: Member, *, keep_an_admin: bool) -> None:
    """Remove a member, with their keys, public links, channels, subscriptions and alerts."""

    def remove(transaction: Transaction) -> None:
        while transaction.run("events/delete_all", member=member.id)[0]["deleted"]:
            pass
        transaction.run("members/disown", name=member.name, former=former_name(member.name))
        transaction.run("members/remove", id=member.id)

    change_access(graph, remove, keep_an_admin)


def change_access(graph: Graph, change: Callable[[Transaction], object], keep_an_admin: bool) -> None:
    """Make a change to members or keys. With `keep_an_admin`, refuse one that shuts the last admin out."""

    def checked(transaction: Transaction) -> None:
        had_one = keep_an_admin and transaction.run("members/admin_keys")
        change(transaction)
        if had_one and not transaction.run("members/admin_keys"):
            raise ConflictError(LAST_ADMIN)

    graph.recording(checked)


def checked_name(name: str) -> str:
    if not (0 < len(name.strip()) <= LONGEST_NAME and name.isprintable()):
        raise UsageError(f"A name has from 1 to {LONGEST_NAME} characters, all of them printable.")
    return name.strip()


def as_member(row: Row) -> Member:
    return Member(**row["member"] | {"role": Role(row["member"]["role"])})
