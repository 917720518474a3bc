"""Commands for research on documents."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import UsageError
from ...research.documents.brief import Scope, Thinking
from .gemini import MaxCost, Yes, with_consent
from .options import Json, Password, Workspace, open_workspace
from .questions import Documents, Folder, Kind, Since, Tag, filters_of
from .terminal import note, show, show_json, show_rows

if TYPE_CHECKING:
    from ...research.documents.archive import Research
    from ..client import Evigraph

app = typer.Typer()
saved_app = typer.Typer(help="List, show and delete saved research.", no_args_is_help=True)
app.add_typer(saved_app, name="researches")

FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".json": "json"}
Out = Annotated[Path | None, typer.Option("--out", "-o", dir_okay=False, help="A .md, .html or .json file.")]


@app.command()
def research(
    instruction: str,
    sources: Annotated[
        list[str] | None, typer.Argument(help="Files, folders, URLs or documents' names.")
    ] = None,
    scope: Annotated[Scope, typer.Option(case_sensitive=False)] = Scope.MODERATE,
    thinking: Annotated[Thinking, typer.Option(case_sensitive=False, help="Gemini's.")] = Thinking.HIGH,
    keep: Annotated[bool, typer.Option(help="Leave new sources in the workspace.")] = True,
    out: Out = None,
    document: Documents = None,
    folder: Folder = None,
    tag: Tag = None,
    kind: Kind = None,
    since: Since = None,
    password: Password = None,
    yes: Yes = False,
    max_cost: MaxCost = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Write a cited report on some documents. Without any, on those that bear most on the instruction."""
    _check(out)
    options = filters_of(document, folder, tag, kind, since)
    options |= {
        "scope": scope,
        "thinking": thinking,
        "keep": keep,
        "password": password,
        "max_cost": max_cost,
    }
    with open_workspace(workspace) as graph:
        done = with_consent(lambda yes: graph.research(instruction, *sources or (), yes=yes, **options), yes)
        _deliver(graph, done, out, json)
    note(f"{'Served from' if done.is_cached else 'Saved as'} the research {done.id}.")


@saved_app.command("list")
def list_saved(limit: int = 50, workspace: Workspace = None, json: Json = False) -> None:
    """List the saved research, the newest first."""
    with open_workspace(workspace) as graph:
        records = graph.researches(limit=limit).items
    if json:
        for record in records:
            show_json(record)
        return
    rows = [
        {
            "id": each.id,
            "made": f"{each.created:%Y-%m-%d}",
            "state": each.state,
            "instruction": each.instruction,
        }
        for each in records
    ]
    show_rows(rows, "There is no research yet.")


@saved_app.command("show")
def show_saved(id: str, out: Out = None, workspace: Workspace = None, json: Json = False) -> None:
    """Print a saved report, or write it to a file."""
    _check(out)
    with open_workspace(workspace) as graph:
        _deliver(graph, graph.saved_research(id), out, json)


@saved_app.command()
def delete(id: str, workspace: Workspace = None, json: Json = False) -> None:
    """Delete a saved research. Its sources stay."""
    with open_workspace(workspace) as graph:
        graph.delete_research(id)
    show_json({"id": id, "deleted": True}) if json else show(f"Deleted the research {id}.")


def _check(out: Path | None) -> None:
    """Before the work, which may take minutes and cost money."""
    if out and out.suffix.lower() not in FORMATS:
        raise UsageError(f"The ending of {out} must give its format: .md, .html or .json.")
    if out and not out.parent.is_dir():
        raise UsageError(f"There is no folder {out.parent} to write {out.name} to.")


def _deliver(graph: "Evigraph", done: "Research", out: Path | None, json: bool) -> None:
    if out:
        out.write_text(graph.render_research(done.id, FORMATS[out.suffix.lower()]), encoding="utf-8")
        note(f"Wrote {out}.")
    if json:
        record = {name: value for name, value in vars(done).items() if name != "report"}
        show_json(record | (vars(done.report) if done.report else {}))
    elif not out:
        print(graph.render_research(done.id), end="")
