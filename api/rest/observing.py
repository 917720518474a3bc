"""Counts and logs each request, by its route. The path and the query would tell what people look for."""

import logging
import secrets
import time
from http import HTTPMethod

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...core.logs import fields
from .metrics import Metrics

logger = logging.getLogger("evigraph.requests")
# Machines ask for these every few seconds.
QUIET_ROUTES = ("/health", "/ready", "/metrics")
OTHER = "other"


class Observing:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        id, started, status = secrets.token_hex(8), time.perf_counter(), 500

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)["X-Request-Id"] = id
            await send(message)

        try:
            with self._metrics.open.track_inprogress():
                return await self._app(scope, receive, sending)
        finally:
            self._record(scope, id, status, time.perf_counter() - started)

    def _record(self, scope: Scope, id: str, status: int, seconds: float) -> None:
        """Count and log a request. Unknown methods and paths share one label, as a caller can invent any."""
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else OTHER
        route = getattr(scope.get("route"), "path", OTHER)
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(method, route).observe(seconds)
        if route in QUIET_ROUTES and status < 400:
            return
        member = scope.get("state", {}).get("member")
        details = fields(
            request=id,
            method=method,
            route=route,
            status=status,
            seconds=round(seconds, 3),
            workspace=member and member.workspace,
            member=member and member.id,
        )
        logger.info("%s %s %s", method, route, status, extra=details)
