"""Signing in through OpenID Connect. The provider says who someone is, and we find their workspaces."""

import logging
from dataclasses import asdict
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response

from ....core.errors import ForbiddenError, ProviderError
from ....core.identity import Identity
from ....graph.database import Graph
from ....graph.workspaces.accounts import link, members_for
from ....graph.workspaces.keys import key_holder
from ....graph.workspaces.members import Member
from ...rest.guard import Shared
from ...rest.service import service_of
from .. import cookies, sessions
from ..guard import open_router, recognise
from ..links import own_address, url
from ..rendering import redirect, render, server_address
from .sign_in import sign_in_form

logger = logging.getLogger(__name__)
router = open_router()
Field = Annotated[str, Form()]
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
    try:
        address, attempt = openid.begin(settings, server_address(request) + CALLBACK)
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
        identity = openid.identify(service.settings, attempt, code)
        response = _admit(request, identity, attempt["next"])
    except ForbiddenError as error:
        response = sign_in_form(request, attempt["next"], str(error), 403)
    except ProviderError as error:
        logger.error("%s", error)
        response = sign_in_form(request, attempt["next"], FAILED, 503)
    cookies.clear(request, response, ATTEMPT)
    return response


@router.post("/sign-in/workspace")
def choose_workspace(request: Request, workspace: Annotated[str, Form()], next: Field = "") -> Response:
    if identity := _pending(request):
        for member in members_for(_anywhere(request), identity):
            if member.workspace == workspace:
                return _enter(request, member, identity, next)
    return _too_late(request, next)


@router.post("/sign-in/link")
def link_account(request: Request, key: Field = "", next: Field = "") -> Response:
    """A member's key proves whose the account is, where its name cannot."""
    if not (identity := _pending(request)):
        return _too_late(request, next)
    if not (member := key_holder(_anywhere(request), key.strip())):
        return _ask_for_key(request, identity, next, "That key is unknown or revoked.")
    return _enter(request, member, identity, next)


def _admit(request: Request, identity: Identity, next: str) -> Response:
    members = members_for(_anywhere(request), identity)
    if len(members) == 1:
        return _enter(request, members[0], identity, next)
    if members:
        response = render(request, "choose_workspace.html", members=members, next=next)
    else:
        response = _ask_for_key(request, identity, next)
    cookies.set_signed(request, response, IDENTITY, asdict(identity), SECONDS_TO_FINISH)
    return response


def _ask_for_key(request: Request, identity: Identity, next: str, problem: str | None = None) -> Response:
    return render(request, "link_account.html", 403, identity=identity, next=next, problem=problem)


def _enter(request: Request, member: Member, identity: Identity, next: str) -> Response:
    response = redirect(request, own_address(next))
    sessions.begin(request, response, member, link(_anywhere(request), member, identity))
    cookies.clear(request, response, IDENTITY)
    return response


def _too_late(request: Request, next: str) -> Response:
    """Whoever is signed in by now has sent the form twice."""
    if _pending(request) is None and recognise(request):
        return redirect(request, own_address(next))
    return sign_in_form(request, next, TOO_LATE, 403)


def _pending(request: Request) -> Identity | None:
    fields = cookies.read_signed(request, IDENTITY)
    return Identity(**fields) if isinstance(fields, dict) else None


def _anywhere(request: Request) -> Graph:
    service = service_of(request)
    return service.workspace(service.settings.workspace).graph
