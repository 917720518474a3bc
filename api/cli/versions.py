"""Commands that list and correct a document's versions."""

from typing import TYPE_CHECKING, Annotated

import typer

from .documents import Document
from .options import Json, Workspace, open_workspace
from .terminal import show_json, show_rows

if TYPE_CHECKING:
    from ...graph.versions.history import Version

app = typer.Typer()

_HOW_KNOWN = {"stated": "it says so", "inferred": "text, title and date", "person": "a person said so"}


@app.command()
def versions(document: Document, workspace: Workspace = None, json: Json = False) -> None:
    """List a document's versions, the newest first."""
    with open_workspace(workspace) as graph:
        _show(graph.versions(document), json)


@app.command()
def supersede(
    old: Annotated[str, typer.Argument(help="The document that is replaced.")],
    new: Annotated[str, typer.Argument(help="The one that replaces it.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take back what was said of the two.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Say that NEW replaces OLD. It lasts when the files change or move."""
    with open_workspace(workspace) as graph:
        _show(graph.supersede(old, new, undo=undo), json)


@app.command()
def separate(first: Document, second: Document, workspace: Workspace = None, json: Json = False) -> None:
    """Say that two documents are not versions of each other. `supersede --undo` takes it back."""
    with open_workspace(workspace) as graph:
        _show(graph.separate_versions(first, second), json)


def _show(family: "list[Version]", json: bool) -> None:
    if json:
        for each in family:
            show_json(each)
        return
    rows = [
        {
            "document": each.path,
            "date": each.date,
            "status": "current" if each.is_current else "replaced",
            "known from": _HOW_KNOWN.get(each.method or ""),
        }
        for each in family
    ]
    show_rows(rows)
