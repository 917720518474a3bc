"""Assembles the pages into an application of their own, whose errors are pages too."""

import importlib
import pkgutil
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from xstatic.pkg import d3

from ...core.errors import UsageError
from ..rest.service import Service
from . import pages
from .errors import handle_errors

HEADERS = {
    # Pages show documents' text, so they run only our files: no inline script or style, and no other host.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def create_site(service: Service) -> ASGIApp:
    """To be mounted at `links.ROOT`."""
    if bool(service.settings.oidc_issuer) != bool(service.settings.oidc_client_id):
        raise UsageError("Single sign-on needs both EVIGRAPH_OIDC_ISSUER and EVIGRAPH_OIDC_CLIENT_ID.")
    site = FastAPI(openapi_url=None, redirect_slashes=False)
    site.state.service = service
    handle_errors(site)
    for router in page_routers():
        site.include_router(router)
    site.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    site.mount("/d3", StaticFiles(directory=d3.BASE_DIR))
    return _with_headers(site)


def page_routers() -> list[APIRouter]:
    modules = pkgutil.iter_modules(pages.__path__, f"{pages.__name__}.")
    return [importlib.import_module(module.name).router for module in modules]


def _with_headers(site: ASGIApp) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await site(scope, receive, send_with_headers)

    return respond
