"""Signing in with a key, and out."""

from typing import Annotated

from fastapi import Form, Request, Response

from ....graph.workspaces.keys import held_key
from ...rest.guard import READER, Shared
from ...rest.service import service_of
from .. import sessions
from ..guard import PageRoute, open_router
from ..links import own_address, url
from ..rendering import redirect, render

router = open_router()


def sign_in_form(request: Request, next: str, problem: str | None = None, status: int = 200) -> Response:
    has_provider = bool(service_of(request).settings.oidc_issuer)
    return render(request, "sign_in.html", status, next=next, problem=problem, has_provider=has_provider)


@router.get("/sign-in")
def sign_in_page(request: Request, next: str = "") -> Response:
    return sign_in_form(request, next)


@router.post("/sign-in")
def sign_in(
    request: Request, service: Shared, key: Annotated[str, Form()] = "", next: Annotated[str, Form()] = ""
) -> Response:
    held = held_key(service.workspace(service.settings.workspace).graph, key.strip())
    if held is None:
        return sign_in_form(request, next, "That key is unknown or revoked.", 403)
    response = redirect(request, own_address(next))
    sessions.begin(request, response, *held)
    return response


def sign_out(request: Request) -> Response:
    response = redirect(request, url("/sign-in"), "You are signed out.")
    sessions.end(request, response)
    return response


router.add_api_route(
    "/sign-out", sign_out, methods=["POST"], openapi_extra=READER, route_class_override=PageRoute
)
