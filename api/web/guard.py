"""Admits a request for a page: its session, rate, role and size, and for a change its CSRF token."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from ...graph.workspaces.members import Role
from ...graph.workspaces.sessions import session_holder
from ..rest.guard import Handler, largest_body, limited, reread_if_get
from ..rest.service import service_of
from . import sessions
from .cookies import are_equal
from .forms import returning_refused_forms
from .resending import once

READING = ("GET", "HEAD")


class OpenRoute(APIRoute):
    """For those who are not signed in."""

    def get_route_handler(self) -> Handler:
        handle = self.handler()

        async def guarded(request: Request) -> Response:
            if request.method not in READING and is_from_elsewhere(request):
                raise HTTPException(403, "This form was sent from another site, so nothing was done.")
            response = await handle(await self.admitted(request))
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded

    def handler(self) -> Handler:
        return super().get_route_handler()

    async def admitted(self, request: Request) -> Request:
        return limited(request, largest_body(service_of(request), self.openapi_extra or {}))


class PageRoute(OpenRoute):
    """It names its role as a REST route does, and may ask for the same `Caller` and `CallersWorkspace`."""

    def handler(self) -> Handler:
        self.role = Role((self.openapi_extra or {})["x-role"])  # a route that names none cannot be defined
        return returning_refused_forms(once(reread_if_get(self, super().handler())))

    async def admitted(self, request: Request) -> Request:
        await run_in_threadpool(_require_role, request, self.role)
        request = await super().admitted(request)
        if request.method not in READING:
            await _require_token(request)
        return request


def page_router() -> APIRouter:
    return APIRouter(route_class=PageRoute)


def open_router() -> APIRouter:
    return APIRouter(route_class=OpenRoute)


def is_from_elsewhere(request: Request) -> bool:
    """Whether another site's page made the browser send this."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers send that header only over TLS and to loopback.
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def recognise(request: Request) -> bool:
    """Whether someone is signed in. If so, the request's state now has their `member` and `csrf`."""
    session = sessions.claimed(request)
    member = session and session_holder(service_of(request).workspace(session.workspace).graph, session)
    if not (session and member):
        return False
    request.state.member, request.state.csrf = member, sessions.csrf_token(request, session)
    return True


def _require_role(request: Request, role: Role) -> None:
    if not recognise(request):
        raise HTTPException(401, "You are not signed in. Load the page again.")
    member = request.state.member
    service_of(request).count_request(member.id)
    if not member.role.includes(role):
        raise HTTPException(403, f"This needs the role {role}, and yours is {member.role}. Ask an admin.")


async def _require_token(request: Request) -> None:
    given = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    if not (isinstance(given, str) and are_equal(given, request.state.csrf)):
        raise HTTPException(403, "This form is from an earlier visit. Go back, load it again and resend it.")
