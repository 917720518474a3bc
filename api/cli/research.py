"""Commands for research on documents, and for saved research of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.errors import UsageError
from ...research.documents.brief import Scope, Thinking
from .gemini import MaxCost, Yes, with_consent
from .options import Json, Password, Workspace, open_workspace
from .panel_progress import show_progress
from .questions import Documents, Folder, Kind, Since, Tag, filters_of
from .terminal import note, show, show_json, show_rows

if TYPE_CHECKING:
    from ...research.saved.archive import Research
    from ..client import Evigraph

app = typer.Typer()
saved_app = typer.Typer(
    help="Saved research: list, show, decide on, share and delete it.", no_args_is_help=True
)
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
    check_out(out)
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
        deliver(graph, done, out, json)
    note(f"{'Served from' if done.is_cached else 'Saved as'} the research {done.id}.")


@saved_app.command("list")
def list_saved(
    limit: int = 50,
    kind: Annotated[str | None, typer.Option(help="documents or panel.")] = None,
    favourites: Annotated[bool, typer.Option("--favourites", help="Only those.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the saved research, the newest first."""
    with open_workspace(workspace) as graph:
        records = graph.researches(kind=kind, favourites=favourites, limit=limit).items
    if json:
        for record in records:
            show_json(record)
        return
    rows = [
        {
            "id": each.id,
            "made": f"{each.created:%Y-%m-%d}",
            "kind": each.kind,
            "state": each.state,
            "cost": str(each.cost),
            "title": each.title,
        }
        for each in records
    ]
    show_rows(rows, "There is no research yet.")


@saved_app.command("show")
def show_saved(id: str, out: Out = None, workspace: Workspace = None, json: Json = False) -> None:
    """Print a saved report, or write it to a file."""
    check_out(out)
    with open_workspace(workspace) as graph:
        deliver(graph, graph.saved_research(id), out, json)


@saved_app.command()
def delete(id: str, workspace: Workspace = None, json: Json = False) -> None:
    """Delete a saved research. Its sources stay."""
    with open_workspace(workspace) as graph:
        graph.delete_research(id)
    show_json({"id": id, "deleted": True}) if json else show(f"Deleted the research {id}.")


@saved_app.command()
def favourite(
    id: str,
    undo: Annotated[bool, typer.Option("--undo", help="Take it off the favourites.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Add a research to the favourites."""
    with open_workspace(workspace) as graph:
        graph.favourite_research(id, not undo)
    if json:
        return show_json({"id": id, "is_favourite": not undo})
    return show(f"The research {id} is {'no longer' if undo else 'now'} a favourite.")


@saved_app.command()
def share(id: str, workspace: Workspace = None, json: Json = False) -> None:
    """Make a link at which anyone can read a report, with its quotes, while `evigraph serve` runs."""
    with open_workspace(workspace) as graph:
        link = graph.share_research(id)
    show_json(link) if json else show(link.path)
    note("Put your server's address before the path. `evigraph researches unshare` withdraws it.")


@saved_app.command()
def unshare(id: str, workspace: Workspace = None, json: Json = False) -> None:
    """Withdraw a research's link."""
    with open_workspace(workspace) as graph:
        graph.unshare_research(id)
    show_json({"id": id, "is_shared": False}) if json else show(f"The research {id} is no longer shared.")


def check_out(out: Path | None) -> None:
    """Before the work, which may take minutes and cost money."""
    if out and out.suffix.lower() not in FORMATS:
        raise UsageError(f"The ending of {out} must give its format: .md, .html or .json.")
    if out and not out.parent.is_dir():
        raise UsageError(f"There is no folder {out.parent} to write {out.name} to.")


def deliver(graph: "Evigraph", done: "Research", out: Path | None, json: bool) -> None:
    """A panel without a report still has its models' progress to show."""
    if done.panel and done.state != "completed":
        return show_json(_flat(done)) if json else show_progress(done)
    if out:
        out.write_text(graph.render_research(done.id, FORMATS[out.suffix.lower()]), encoding="utf-8")
        note(f"Wrote {out}.")
    if json:
        return show_json(_flat(done))
    return None if out else print(graph.render_research(done.id), end="")


def _flat(done: "Research") -> dict[str, Any]:
    from ...research.panel.store import PANEL

    record = {name: value for name, value in vars(done).items() if name not in ("report", "panel")}
    if done.panel:
        return record | PANEL.dump_python(done.panel, mode="json")
    return record | (vars(done.report) if done.report else {})
