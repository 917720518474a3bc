"""Commands that run until they are stopped: the web server, MCP and a worker."""

import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.wording import counted
from ..client import Evigraph
from .commands import command
from .options import Json
from .terminal import server_log, show, show_json

if TYPE_CHECKING:
    from ..server.serving import Address


@command("serve")
def serve(
    graph: Evigraph,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    open: Annotated[bool, typer.Option(help="In a terminal on a desktop, open your web browser.")] = True,
    json: Json = False,
) -> None:
    """Serve the web pages and the REST API. Someone who works alone is given a link that signs them in."""

    def announce(address: "Address") -> None:
        _show_address(address)
        if open and address.key and _has_desktop():
            # In a thread, as some browsers' commands return only when their window is closed.
            threading.Thread(target=webbrowser.open, args=[address.web], daemon=True).start()

    with server_log(graph.settings.log_format):
        graph.serve(host, port, on_ready=show_json if json else announce)


def _has_desktop() -> bool:
    """Whether a browser can open. Without a desktop, `webbrowser` would start one in this terminal."""
    has_display = sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))
    return has_display and sys.stdout.isatty()


def _show_address(address: "Address") -> None:
    show(f"Serving at {address.url}. Ctrl-C stops it.", "bold")
    show(f"Open {address.web}")
    show(f"The REST API: {address.link}")
    if address.key:
        show(f"Your key to the workspace {address.workspace}, until the next start: {address.key}")
    else:
        show("Each request needs a key: see `evigraph members add` and `evigraph keys create`.")


@command("mcp")
def mcp(graph: Evigraph) -> None:
    """Serve MCP on standard input and output. `serve` offers it over HTTP too, at /mcp."""
    from ..mcp.calls import Caller
    from ..mcp.server import create_server

    create_server(lambda context: Caller(graph)).run()


@command("worker")
def worker(
    graph: Evigraph,
    queue: Annotated[
        list[str] | None, typer.Option(help="reading or calls. Repeatable. By default, both.")
    ] = None,
    json: Json = False,
) -> None:
    """Read documents, research and deliver for the home that shares EVIGRAPH_BROKER_URL."""

    def say_ready() -> None:
        if json:
            show_json({"ready": True, "workers": graph.settings.workers})
        else:
            show(f"Ready for {counted(graph.settings.workers, 'task')} at a time. Ctrl-C stops it.", "bold")

    with server_log(graph.settings.log_format):
        graph.worker(queue or (), on_ready=say_ready)
