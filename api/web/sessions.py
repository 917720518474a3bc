"""Who is signed in. The cookie holds no key, and the graph is asked about it at each request."""

import secrets
from dataclasses import asdict

from fastapi import Request, Response

from ...graph.workspaces.members import Member
from ...graph.workspaces.sessions import Session, end_session
from ...providers import vault
from ..rest.service import service_of
from . import cookies

COOKIE = "session"
HOUR = 3600


def begin(request: Request, response: Response, member: Member, key_id: str | None) -> None:
    session = Session(secrets.token_hex(16), member.workspace, member.id, member.created.isoformat(), key_id)
    seconds = service_of(request).settings.session_hours * HOUR
    cookies.set_signed(request, response, COOKIE, asdict(session), seconds)


def claimed(request: Request) -> Session | None:
    """It may have ended since: see `session_holder`."""
    fields = cookies.read_signed(request, COOKIE)
    return Session(**fields) if fields else None


def end(request: Request, response: Response) -> None:
    if session := claimed(request):
        end_session(service_of(request).workspace(session.workspace).graph, session)
    cookies.clear(request, response, COOKIE)


def csrf_token(request: Request, session: Session) -> str:
    return vault.sign(service_of(request).settings, "csrf", session.id)
