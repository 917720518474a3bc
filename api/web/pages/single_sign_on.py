"""Signing in through OpenID Connect. The provider says who someone is, and we find their workspaces."""

import logging
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response

from ....core.errors import ForbiddenError, ProviderError
from ....graph.workspaces.members import Member, memberships
from ...rest.guard import Shared
from ...rest.service import Service
from .. import cookies, sessions
from ..guard import open_router
from ..links import own_address, url
from ..rendering import redirect, render
from .sign_in import sign_in_form

logger = logging.getLogger(__name__)
router = open_router()
ATTEMPT, IDENTITY = "attempt", "identity"
SECONDS_TO_FINISH = 600
CALLBACK = url("/sign-in/callback")
FAILED = "Single sign-on did not work. The server's log has the cause."
TOO_LATE = "This sign-in took too long, or began in another window. Try again."


@router.get("/sign-in/provider")
def go_to_provider(request: Request, service: Shared, next: str = "") -> Response:
    from ....providers import openid

    settings = service.settings
    if not settings.oidc_issuer:
        raise HTTPException(404)
    server = str(settings.public_url or request.url.replace(path="", query="")).rstrip("/")
    try:
        address, attempt = openid.begin(settings, server + CALLBACK)
    except ProviderError as error:
        logger.error("%s", error)
        return sign_in_form(request, next, FAILED, 503)
    response = redirect(request, address)
    cookies.set_signed(request, response, ATTEMPT, attempt | {"next": next[:1500]}, SECONDS_TO_FINISH)
    return response


@router.get("/sign-in/callback")
def return_from_provider(request: Request, service: Shared, state: str = "", code: str = "") -> Response:
    from ....providers import openid

    attempt = cookies.read_signed(request, ATTEMPT)
    if not (attempt and cookies.are_equal(state, attempt["state"])):
        return sign_in_form(request, "", TOO_LATE, 403)
    try:
        if not code:
            raise ForbiddenError("Your provider did not sign you in.")
        name = openid.identify(service.settings, attempt, code)
        response = _admit(request, service, name, attempt["next"])
    except ForbiddenError as error:
        response = sign_in_form(request, attempt["next"], str(error), 403)
    except ProviderError as error:
        logger.error("%s", error)
        response = sign_in_form(request, attempt["next"], FAILED, 503)
    cookies.clear(request, response, ATTEMPT)
    return response


@router.post("/sign-in/workspace")
def choose_workspace(
    request: Request, service: Shared, workspace: Annotated[str, Form()], next: Annotated[str, Form()] = ""
) -> Response:
    name = cookies.read_signed(request, IDENTITY)
    chosen = [each for each in _memberships(service, name) if each.workspace == workspace] if name else []
    response = _enter(request, chosen[0], next) if chosen else sign_in_form(request, next, TOO_LATE, 403)
    cookies.clear(request, response, IDENTITY)
    return response


def _admit(request: Request, service: Service, name: str, next: str) -> Response:
    members = _memberships(service, name)
    if not members:
        raise ForbiddenError(
            f"No workspace has a member called {name}. Ask an admin to add you by that name."
        )
    if len(members) == 1:
        return _enter(request, members[0], next)
    response = render(request, "choose_workspace.html", members=members, next=next)
    cookies.set_signed(request, response, IDENTITY, name, SECONDS_TO_FINISH)
    return response


def _memberships(service: Service, name: str) -> list[Member]:
    return memberships(service.workspace(service.settings.workspace).graph, name)


def _enter(request: Request, member: Member, next: str) -> Response:
    response = redirect(request, own_address(next))
    sessions.begin(request, response, member, None)
    return response
