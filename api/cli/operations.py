"""Commands that keep data safe, and spread the work over machines."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .installation import db_app
from .options import Json, Workspace, open_workspace
from .terminal import counted, note, server_log, show, show_json

if TYPE_CHECKING:
    from ...ingest.backup.archive import Backup

app = typer.Typer()


@db_app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as evigraph.zip.")],
    only: Annotated[
        list[str] | None, typer.Option(metavar="WORKSPACE", help="This workspace alone. Repeatable.")
    ] = None,
    json: Json = False,
) -> None:
    """Write every workspace to one file: the graph, the stored files and the secret."""
    with open_workspace() as graph:
        made = graph.db_backup(file, only=only or ())
    if json:
        show_json(_fields(made))
    else:
        show(f"Backed up {_contents(made)} to {file}.")
        note("The file is not encrypted. It holds the documents, and opens the stored keys.")


@db_app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="From `evigraph db backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the workspaces that the file holds.")
    ] = False,
    json: Json = False,
) -> None:
    """Bring back the workspaces of a backup, on this server. Others are left as they are."""
    restored = open_workspace().db_restore(file, replace=replace)
    if json:
        show_json(_fields(restored))
    else:
        show(f"Restored {_contents(restored)}, as of {restored.created:%Y-%m-%d %H:%M} UTC.")


def _fields(backup: "Backup") -> dict[str, Any]:
    counts = {name: getattr(backup, name) for name in ("workspaces", "nodes", "relationships", "files")}
    return counts | {"created": backup.created.isoformat(), "release": backup.release}


def _contents(backup: "Backup") -> str:
    parts = [(backup.nodes, "node"), (backup.relationships, "relationship"), (backup.files, "file")]
    return f"{', '.join(backup.workspaces) or 'no workspace'} ({', '.join(counted(*each) for each in parts)})"


@app.command()
def reindex(workspace: Workspace = None, json: Json = False) -> None:
    """Embed the passages again, with EVIGRAPH_EMBEDDING_MODEL. If it is stopped, run it again."""
    with open_workspace(workspace) as graph:
        documents, model = graph.reindex(), graph.settings.embedding_model
    if json:
        show_json({"documents": documents, "model": model})
    elif documents:
        show(f"Embedded {counted(documents, 'document')} with {model}.")
    else:
        show(f"Every document is embedded with {model} already.")


@app.command()
def worker(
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
            show(f"Ready for {counted(graph.settings.workers, 'errand')} at a time. Ctrl-C stops it.", "bold")

    with open_workspace() as graph, server_log(graph.settings.log_format):
        graph.worker(queue or (), on_ready=say_ready)
