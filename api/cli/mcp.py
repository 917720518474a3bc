"""The command that an MCP client starts."""

import typer

from .options import Workspace, open_workspace

app = typer.Typer()


@app.command()
def mcp(workspace: Workspace = None) -> None:
    """Serve MCP on standard input and output. `serve` offers it over HTTP too, at /mcp."""
    from ..mcp.calls import Caller
    from ..mcp.server import create_server

    with open_workspace(workspace) as graph:
        create_server(lambda context: Caller(graph)).run()
