"""Errors as pages. A script, which asks for JSON, is given them in the shape of the REST API's."""

import logging
from collections.abc import Mapping
from contextlib import suppress

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ...core.errors import EvigraphError
from ..rest.errors import ERRORS, STATUSES, error_reply
from .forms import reason_for, wants_json
from .guard import recognise
from .links import url
from .rendering import address_of, redirect, render

logger = logging.getLogger(__name__)
HEADINGS = {
    403: "That is not allowed",
    404: "There is nothing here",
    409: "That cannot be done now",
    413: "That is too large",
    429: "One moment, please",
    500: "Something went wrong",
    503: "evigraph is not available just now",
}
NO_PAGE = "No page has this address. What it showed may have been removed."


def handle_errors(site: FastAPI) -> None:
    site.exception_handler(HTTPException)(_refused)
    site.exception_handler(RequestValidationError)(_invalid)
    site.exception_handler(EvigraphError)(_deliberate)
    site.exception_handler(Exception)(_fault)


def _refused(request: Request, error: HTTPException) -> Response:
    if error.status_code == 401 and not wants_json(request):
        wanted = address_of(request) if request.method == "GET" else None
        return redirect(request, url("/sign-in", next=None if wanted == url("/") else wanted))
    if error.status_code in (404, 405):
        with suppress(EvigraphError):
            recognise(request)  # no guard has run, and the side bar is the way out
    message = NO_PAGE if error.detail == "Not Found" else error.detail
    return _reply(request, error.status_code, message, error.headers)


def _invalid(request: Request, error: RequestValidationError) -> Response:
    if error.errors()[0]["loc"][0] == "path":
        return _reply(request, 404, NO_PAGE)
    field, reason = reason_for(error)
    return _reply(request, 422, f"{(field or 'form').replace('_', ' ').capitalize()}: {reason}")


def _deliberate(request: Request, error: EvigraphError) -> Response:
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return _reply(request, status, reason_for(error)[1])
    logger.error("%s", error)  # it names the server's addresses and paths
    return _reply(request, 503, ERRORS[503][1])


def _fault(request: Request, error: Exception) -> Response:
    return _reply(request, 500, ERRORS[500][1])


def _reply(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    if wants_json(request):
        return error_reply(status, message, headers=headers)
    heading = HEADINGS.get(status, "That did not work")
    # Without counts in the side bar, as they need the database, which may be the cause.
    page = render(request, "error.html", status, heading=heading, message=message, count_of=lambda _: 0)
    page.headers.update(headers or {})
    return page
