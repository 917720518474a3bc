"""Commands for the workspaces, the server, and the state of the installation."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError
from .options import Json, open_workspace
from .terminal import show, show_json, show_rows, text

if TYPE_CHECKING:
    from ...graph.server.process import ServerStatus

app = typer.Typer()
workspace_app = typer.Typer(help="List and delete workspaces.", no_args_is_help=True)
db_app = typer.Typer(help="The Neo4j that evigraph runs.", no_args_is_help=True)
app.add_typer(workspace_app, name="workspace")
app.add_typer(db_app, name="db")

STATE_STYLES = {"ok": "green", "later": "yellow", "problem": "bold red"}


@workspace_app.command("list")
def list_workspaces(json: Json = False) -> None:
    """List the workspaces."""
    with open_workspace() as graph:
        workspaces = graph.workspaces()
    if json:
        for workspace in workspaces:
            show_json(workspace)
    else:
        show_rows([vars(workspace) for workspace in workspaces], "There is no workspace yet.")


@workspace_app.command()
def delete(
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    json: Json = False,
) -> None:
    """Delete a workspace, with its decisions and stored files. Your own files stay."""
    if not yes:
        if not sys.stdin.isatty():
            raise UsageError(f"Deleting {name} cannot be undone. Add --yes to confirm.")
        typer.confirm(f"Delete the workspace {name}? This cannot be undone.", abort=True, err=True)
    with open_workspace() as graph:
        graph.delete_workspace(name)
    if json:
        show_json({"name": name, "deleted": True})
    else:
        show(f"Deleted the workspace {name}.")


@db_app.command()
def start(json: Json = False) -> None:
    """Start the server. Any command that needs it does so too."""
    (show_json if json else show_status)(open_workspace().db_start())


@db_app.command()
def stop(json: Json = False) -> None:
    """Stop the server. The graph is kept."""
    was_running = open_workspace().db_stop()
    if json:
        show_json({"running": False, "was_running": was_running})
    else:
        show("Neo4j has stopped." if was_running else "Neo4j was not running.")


@db_app.command()
def status(json: Json = False) -> None:
    """Say whether the server runs, and where."""
    (show_json if json else show_status)(open_workspace().db_status())


def show_status(status: "ServerStatus") -> None:
    show(f"Neo4j is running at {status.bolt}" if status.running else "Neo4j is not running.")
    if status.browser:
        show(f"Browser: {status.browser}")
        show(f"Log in as neo4j, with the password in {status.password_file}")


@app.command()
def doctor(json: Json = False) -> None:
    """Say what is set up, and try the model with one small call. Downloads and starts nothing."""
    checks = open_workspace().doctor()
    for check in checks:
        if json:
            show_json(check)
        else:
            show(text(f"{check.state:8}", STATE_STYLES[check.state]) + text(f"{check.name}: {check.detail}"))
    if any(check.state == "problem" for check in checks):
        raise typer.Exit(1)
