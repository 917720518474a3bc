"""A member's visit to the web pages. The graph records only that one was ended."""

from dataclasses import dataclass

from ..database import Graph
from .members import Member, as_member

ENDED_SESSIONS_KEPT = 200


@dataclass(frozen=True)
class Session:
    """A sign-in to the web pages. `joined` tells a member from an earlier one of that name."""

    id: str
    workspace: str
    member_id: str
    joined: str
    key_id: str | None


def session_holder(graph: Graph, session: Session) -> Member | None:
    """Find a session's member. None once they have signed out, their key is revoked, or they are removed."""
    rows = graph.read("members/session_holder", id=session.id, member=session.member_id, key=session.key_id)
    member = as_member(rows[0]) if rows else None
    return member if member and member.created.isoformat() == session.joined else None


def end_session(graph: Graph, session: Session) -> None:
    graph.record("members/end_session", id=session.id, member=session.member_id, kept=ENDED_SESSIONS_KEPT)
