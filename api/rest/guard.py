"""Admits a request: its key, rate, role and size.

This is a route class and no dependency, because FastAPI reads the whole body before it runs those.
"""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import ResponseValidationError
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.types import Message

from ...graph.rereading import rereading
from ...graph.workspaces.keys import key_holder
from ...graph.workspaces.members import Member, Role
from ...ingest.sources.source import MEGABYTE
from ..workspace import Workspace
from .errors import documented
from .service import Service, service_of

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
LARGEST_BODY = MEGABYTE
bearer = HTTPBearer(scheme_name="key", description="From `evigraph keys create`.", auto_error=False)


def needs(role: Role, *, takes_files: bool = False, largest_body: int | None = None) -> dict[str, Any]:
    """Make a route's `openapi_extra`. The guard enforces what it says, so the two cannot differ."""
    terms = {"x-role": role.value, "x-takes-files": takes_files, "x-largest-body": largest_body}
    return {name: value for name, value in terms.items() if value}


READER, EDITOR, ADMIN = needs(Role.READER), needs(Role.EDITOR), needs(Role.ADMIN)


class GuardedRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        handle, terms = reread_if_get(self, super().get_route_handler()), self.openapi_extra or {}
        role = Role(terms["x-role"])  # a route that names no role cannot be defined

        async def guarded(request: Request) -> Response:
            await admit(request, role)
            response = await handle(limited(request, largest_body(service_of(request), terms)))
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded


def reread_if_get(route: APIRoute, handle: Handler) -> Handler:
    return rereading(handle, ResponseValidationError) if route.methods == {"GET"} else handle


def guarded_router(*tags: str) -> APIRouter:
    return APIRouter(
        prefix="/v1",
        tags=list(tags),
        route_class=GuardedRoute,
        dependencies=[Depends(bearer)],
        responses=documented(400, 401, 403, 404, 409, 413, 422, 429, 503),
    )


async def admit(request: Request, role: Role) -> None:
    credentials = await bearer(request)
    secret = credentials.credentials if credentials else None
    request.state.member = await run_in_threadpool(_holder, service_of(request), secret, role)


def _holder(service: Service, secret: str | None, role: Role) -> Member:
    member = key_holder(service.workspace(service.settings.workspace).graph, secret) if secret else None
    if member is None:
        message = "The key is unknown or revoked." if secret else "Send a key: `Authorization: Bearer KEY`."
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    service.count_request(member.id)
    if not member.role.includes(role):
        raise HTTPException(403, f"This needs the role {role}, and the key's is {member.role}.")
    return member


def largest_body(service: Service, terms: dict[str, Any]) -> int:
    if "x-takes-files" in terms:
        return service.settings.upload_megabytes * MEGABYTE
    return terms.get("x-largest-body", LARGEST_BODY)


def limited(request: Request, largest: int) -> Request:
    """Refuse a body that is too large. Starlette's own limit answers in plain text, and not in our shape."""
    too_large = HTTPException(413, f"The body may have {largest // MEGABYTE:,} MB at most.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > largest:
        raise too_large
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > largest:
            raise too_large
        return message

    return Request(request.scope, receive)


def _caller(request: Request) -> Member:
    return request.state.member


def _callers_workspace(request: Request) -> Workspace:
    return service_of(request).workspace(_caller(request).workspace).seen_by(_caller(request))


Caller = Annotated[Member, Depends(_caller)]
CallersWorkspace = Annotated[Workspace, Depends(_callers_workspace)]
Shared = Annotated[Service, Depends(service_of)]
