"""Cookies that a browser can hold, but cannot make or change."""

import base64
import hmac
import json
import time
from typing import Any

from fastapi import Request, Response

from ...ingest.inbox import home_id
from ...providers import vault
from ..rest.service import service_of
from .links import ROOT


def set_signed(request: Request, response: Response, purpose: str, value: Any, seconds: int) -> None:
    content = json.dumps([int(time.time()) + seconds, value]).encode()
    packed = base64.urlsafe_b64encode(content).decode().rstrip("=")
    response.set_cookie(
        _name(request, purpose),
        f"{packed}.{_signature(request, purpose, packed)}",
        max_age=seconds,
        path=ROOT,
        secure=_is_encrypted(request),
        httponly=True,
        samesite="lax",  # a link in an alert's e-mail must open signed in
    )


def read_signed(request: Request, purpose: str) -> Any:
    """None if there is none, or it is forged or too old."""
    packed, _, signature = request.cookies.get(_name(request, purpose), "").partition(".")
    if not packed or not are_equal(signature, _signature(request, purpose, packed)):
        return None
    expires, value = json.loads(base64.urlsafe_b64decode(packed + "=="))
    return value if time.time() < expires else None


def clear(request: Request, response: Response, purpose: str) -> None:
    response.delete_cookie(_name(request, purpose), path=ROOT)


def are_equal(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def _name(request: Request, purpose: str) -> str:
    """A browser sends a cookie to every port of a host, where another home may be served."""
    return f"evigraph_{purpose}_{home_id(service_of(request).settings)[:8]}"


def _signature(request: Request, purpose: str, packed: str) -> str:
    return vault.sign(service_of(request).settings, f"cookie {purpose}", packed)


def _is_encrypted(request: Request) -> bool:
    return "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
