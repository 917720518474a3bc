"""MCP at /mcp of the REST server. Each request is admitted by its key, and keeps no session."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from fastapi import Request
from mcp.server.mcpserver import Context
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Receive, Scope, Send

from ...graph.workspaces.members import Role
from ..rest.guard import LARGEST_BODY, admit
from ..rest.service import Service
from .calls import Caller
from .server import create_server


class McpEndpoint:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._server = create_server(self._caller)
        self._app = self._server.streamable_http_app(
            stateless_http=True,
            max_request_body_size=LARGEST_BODY,
            # That check guards servers without keys, and would refuse any host name but localhost.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._server.session_manager.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await admit(Request(scope), Role.READER)
        await self._app(scope, receive, send)

    def _caller(self, context: Context) -> Caller:
        request: Any = context.request_context.request
        member = request.state.member
        theirs = self._service.workspace(member.workspace).seen_by(member)
        return Caller(theirs, member)
