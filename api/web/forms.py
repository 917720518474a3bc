"""A form that is refused comes back as it was filled in, with the reason beside its field.

No page does that for itself. The form's page is rendered anew, and filled in here.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse

from ...core.errors import ConflictError, EvigraphError, ForbiddenError, NotFoundError, UsageError
from ..rest.errors import STATUSES
from ..rest.guard import Handler
from .filling import Refusal, filled
from .links import ROOT, own_address
from .wording import without_commands

REFUSALS = (UsageError, NotFoundError, ConflictError, ForbiddenError)
PAGE = "form_page"  # the hidden field with the address of the page that a form is on
_PASSED_ON = ("cookie", "host", "x-forwarded-proto")


class FieldError(UsageError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blame(field: str, *kinds: type[EvigraphError]) -> Iterator[None]:
    """Put a refusal, or only one of these kinds, beside this field. A form's only text field needs none."""
    caught = kinds or REFUSALS
    try:
        yield
    except FieldError:
        raise
    except caught as error:
        raise FieldError(field, str(error)) from None


def wants_json(request: Request) -> bool:
    return request.headers.get("accept", "").startswith("application/json")


def returning_refused_forms(handle: Handler) -> Handler:
    async def handle_or_return(request: Request) -> Response:
        try:
            return await handle(request)
        except (*REFUSALS, RequestValidationError) as error:
            if not wants_json(request) and (response := await _returned(request, error)):
                return response
            raise

    return handle_or_return


def reason_for(error: Exception) -> tuple[str | None, str]:
    """The field at fault, if that is known, and what to tell someone who has a browser and no terminal."""
    if not isinstance(error, RequestValidationError):
        return getattr(error, "field", None), without_commands(str(error))
    problem = error.errors()[0]
    field = next((part for part in reversed(problem["loc"][1:]) if isinstance(part, str)), None)
    plainer = {"missing": "This is needed.", "string_pattern_mismatch": "That is not one of the choices."}
    return field, plainer.get(problem["type"], f"{problem['msg']}.")


async def _returned(request: Request, error: Exception) -> Response | None:
    """None if it came from no form, or the form's page is gone."""
    if request.method == "GET":
        entered, address = request.query_params, request.url.path if request.query_params else None
    else:
        entered = await request.form()
        address = own_address(str(entered[PAGE])) if PAGE in entered else None
    page = await _page_at(request, address) if address else None
    if page is None:
        return None
    typed = [(name, value) for name, value in entered.multi_items() if isinstance(value, str)]
    refusal = Refusal(request.method, request.url.path, typed, *reason_for(error))
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
    return HTMLResponse(filled(page, refusal), status)


async def _page_at(request: Request, address: str) -> str | None:
    """As this visitor would get it. The request stays in this process."""
    transport = httpx2.ASGITransport(request.app, raise_app_exceptions=False, root_path=ROOT)
    headers = [(name, value) for name, value in request.headers.raw if name.decode() in _PASSED_ON]
    reply = await transport.handle_async_request(
        httpx2.Request("GET", f"{request.url.scheme}://site{address}", headers=headers)
    )
    is_page = reply.status_code == 200 and reply.headers["content-type"].startswith("text/html")
    return (await reply.aread()).decode() if is_page else None
