"""The one shape of every error."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from ...core.errors import BusyError, ConflictError, EvigraphError, ForbiddenError, NotFoundError, UsageError

logger = logging.getLogger(__name__)
ERRORS = {
    400: ("bad_request", "The body cannot be parsed."),
    401: ("unauthorized", "The key is missing, unknown or revoked."),
    403: ("forbidden", "The key's role is too low, or only the operator may allow this."),
    404: ("not_found", "The key's workspace has no such thing."),
    405: ("method_not_allowed", "The route does not take this method."),
    409: ("conflict", "The name is taken, or the state does not allow it."),
    413: ("too_large", "The body is too large."),
    422: ("invalid", "A parameter or the body is wrong."),
    429: ("too_many_requests", "Wait for the seconds in Retry-After."),
    500: ("internal", "evigraph failed. The server's log has the cause."),
    503: ("unavailable", "The database or a model is not available. The server's log has the cause."),
}
STATUSES = {UsageError: 422, ForbiddenError: 403, NotFoundError: 404, ConflictError: 409, BusyError: 429}


class FieldProblem(BaseModel):
    field: str
    message: str


class Problem(BaseModel):
    code: str = Field(description="For programs. The message is for people, and may change.")
    message: str
    details: list[FieldProblem]


class ErrorReply(BaseModel):
    error: Problem


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    # Not by `model`, which would take on the media type of a route that streams.
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    return {status: {"description": ERRORS[status][1], "content": content} for status in statuses}


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(HTTPException)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(EvigraphError)(_deliberate)
    app.exception_handler(Exception)(_fault)


def _refused(request: Request, error: HTTPException) -> JSONResponse:
    headers = dict(error.headers or {})
    if error.status_code == 405 and (allowed := _allowed_methods(request)):
        headers["Allow"] = allowed
    return error_reply(error.status_code, error.detail, headers=headers)


def _allowed_methods(request: Request) -> str:
    """List every method of the path. The router names only those of the first route that has it."""
    for template, operations in request.app.openapi()["paths"].items():
        if compile_path(template)[0].match(request.scope["path"]):
            return ", ".join(sorted(method.upper() for method in operations))
    return ""


def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    details = [
        FieldProblem(field=_sendable(".".join(map(str, each["loc"]))), message=_sendable(each["msg"]))
        for each in error.errors()[:20]
    ]
    return error_reply(422, f"{details[0].field}: {details[0].message}", details)


def _deliberate(request: Request, error: EvigraphError) -> JSONResponse:
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return error_reply(status, str(error), headers={"Retry-After": "60"} if status == 429 else None)
    # Its message names the server's addresses and paths, which are the operator's business.
    logger.error("%s", error)
    return error_reply(503, ERRORS[503][1])


def _fault(request: Request, error: Exception) -> JSONResponse:
    return error_reply(500, ERRORS[500][1])


def error_reply(
    status: int,
    message: str,
    details: list[FieldProblem] | None = None,
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    code, _ = ERRORS.get(status, ERRORS[400])
    problem = Problem(code=code, message=_sendable(message), details=details or [])
    return JSONResponse(ErrorReply(error=problem).model_dump(), status, headers)


def _sendable(text: str) -> str:
    """Replace half a surrogate pair, which a client's JSON may hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
