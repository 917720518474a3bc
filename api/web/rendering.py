"""Turns a template into a page, and a finished change into a redirect with a notice."""

import json
import secrets
from pathlib import Path
from typing import Any

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse

from ...graph.workspaces.members import Role
from ...providers import vault
from ..rest.service import service_of
from . import cookies, links, marking, navigation, wording

NOTICE, SECRET = "notice", "secret"
SECONDS_FOR_A_NOTICE = 60
LONGEST_NOTICE = 300

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=lambda value: "" if value is None else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(url=links.url, source_url=links.source_url, new_id=secrets.token_urlsafe)  # pyright: ignore[reportCallIssue, reportArgumentType]
templates.filters.update(
    wording.FILTERS, mark_differences=marking.mark_differences, mark_value=marking.mark_value
)


def render(request: Request, template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
    """A template is also given `member`, `can_edit`, `is_admin`, `csrf`, `here` and `here_with`."""
    handed = {NOTICE: cookies.read_signed(request, NOTICE), SECRET: _secret_for(request)}
    page = templates.get_template(template).render(_surroundings(request) | handed | values)
    response = HTMLResponse(page.encode(errors="replace"), status)
    for name in filter(handed.get, handed):
        cookies.clear(request, response, name)
    return response


def redirect(request: Request, address: str, notice: str | None = None) -> RedirectResponse:
    """After a form. The next page shows the notice, once."""
    response = RedirectResponse(address, 303)
    if notice:
        cookies.set_signed(request, response, NOTICE, notice[:LONGEST_NOTICE], SECONDS_FOR_A_NOTICE)
    return response


def redirect_with_secret(request: Request, address: str, **secret: str) -> RedirectResponse:
    """That page is given `secret`, once. In the reply to the form itself, a reload would make another."""
    response = redirect(request, address)
    sealed = vault.encrypt(service_of(request).settings, json.dumps(secret, ensure_ascii=False))
    cookies.set_signed(request, response, SECRET, [request.state.csrf, address, sealed], SECONDS_FOR_A_NOTICE)
    return response


def _secret_for(request: Request) -> dict[str, str] | None:
    *meant_for, sealed = cookies.read_signed(request, SECRET) or [""]
    if meant_for != [getattr(request.state, "csrf", None), request.url.path]:
        return None
    return json.loads(vault.decrypt(service_of(request).settings, sealed))


def address_of(request: Request, /, **changes: Any) -> str:
    """With some of its parameters changed. None takes one out."""
    query = {name: request.query_params.getlist(name) for name in request.query_params}
    return links.with_query(request.url.path, query | changes)


def server_address(request: Request) -> str:
    """Where other people reach this server, without a closing slash."""
    return str(service_of(request).settings.public_url or request.url.replace(path="", query="")).rstrip("/")


def _surroundings(request: Request) -> dict[str, Any]:
    member = getattr(request.state, "member", None)

    def count_of(section: navigation.Section) -> int:
        if not (member and section.count):
            return 0
        return section.count(service_of(request).workspace(member.workspace), member)

    return {
        "member": member,
        "can_edit": member and member.role.includes(Role.EDITOR),
        "is_admin": member and member.role is Role.ADMIN,
        "csrf": getattr(request.state, "csrf", ""),
        "here": address_of(request),
        "here_with": lambda **changes: address_of(request, **changes),
        "path": request.url.path.removeprefix(links.ROOT),
        "theme": request.cookies.get("evigraph_theme"),
        "navigation": navigation.GROUPS,
        "count_of": count_of,
    }
