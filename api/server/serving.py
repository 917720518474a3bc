"""Serves the application on a port."""

import ipaddress
import os
import socket
from collections.abc import Callable
from dataclasses import dataclass

import uvicorn

from ...core.errors import UsageError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.upgrade import finish_upgrade
from ...graph.workspaces import other_workspaces
from ...graph.workspaces.keys import owners_key
from ..web.links import ROOT
from .app import create_app

SECONDS_FOR_OPEN_REQUESTS = 5


@dataclass(frozen=True)
class Address:
    url: str
    link: str  # to the interactive page, with the key if there is one
    workspace: str
    key: str | None  # made for the admin `owner`, on loopback
    web: str  # the web pages; with a key, this link signs in


def serve(
    graph: Graph, settings: Settings, host: str, port: int, on_ready: Callable[[Address], None]
) -> None:
    for name in other_workspaces(graph):
        finish_upgrade(Graph(graph.database, name), settings)
    config = uvicorn.Config(
        create_app(graph.database, settings),
        log_config=None,
        log_level="warning",  # its line for each request would log what people look for
        timeout_graceful_shutdown=SECONDS_FOR_OPEN_REQUESTS,
    )
    with _listen(host, port) as listener:
        # Left to itself, a socket of our own making would hold each reply back for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        on_ready(_address(graph, listener))
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


def _address(graph: Graph, listener: socket.socket) -> Address:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    key = owners_key(graph, port) if ipaddress.ip_address(host).is_loopback else None
    if key is None:
        return Address(url, f"{url}/docs", graph.workspace, None, f"{url}{ROOT}/")
    web = f"{url}{ROOT}/sign-in#key={key.secret}"
    return Address(url, f"{url}/docs#key={key.secret}", graph.workspace, key.secret, web)
