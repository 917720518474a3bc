"""Commands that keep the graph in step with folders."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from ...core.errors import UsageError
from .documents import DryRun, Exclude, conclude, show_outcome
from .gemini import MaxCost, Yes, with_consent
from .options import Json, Password, Workspace, open_workspace
from .terminal import note, show, show_json, show_rows

app = typer.Typer()
folders_app = typer.Typer(help="The folders that `sync` follows.", no_args_is_help=True)
app.add_typer(folders_app, name="folders")

NO_FOLDERS = "No folder has been ingested. Add one with `evigraph ingest FOLDER`."


@app.command()
def sync(
    folders: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FOLDER]...", help="Paths or drive:ID. By default, all ingested folders."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Go on, and sync after each change.")] = False,
    interval: Annotated[float, typer.Option(metavar="SECONDS", help="How often --watch looks.")] = 10,
    exclude: Exclude = None,
    confirm_gone: Annotated[
        list[str] | None,
        typer.Option(metavar="FOLDER", help="Remove its documents, though it has lost all its files."),
    ] = None,
    dry_run: DryRun = False,
    password: Password = None,
    yes: Yes = False,
    max_cost: MaxCost = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Bring folders up to date: added, changed, moved and deleted files."""
    if watch and dry_run:
        raise UsageError("Give either --watch or --dry-run.")
    if watch and confirm_gone:
        raise UsageError("Give either --watch or --confirm-gone.")
    report = show_json if json else show_outcome
    with open_workspace(workspace) as graph:
        if not (folders or graph.folders()):
            note(NO_FOLDERS)
        options = {"exclude": exclude or (), "password": password, "max_cost": max_cost}

        def keep_watch(agreed: bool) -> None:
            for outcome in graph.watch(*folders or (), interval=interval, yes=agreed, **options):
                report(outcome)

        if watch:
            note("Watching. Stop with Ctrl-C.")
            with suppress(KeyboardInterrupt):
                with_consent(keep_watch, yes)
            return
        options["confirm_gone"] = confirm_gone or ()
        run = partial(graph.sync, *folders or (), dry_run=dry_run, on_outcome=report, **options)
        conclude(with_consent(lambda agreed: run(yes=agreed), yes), json, dry_run)


@folders_app.command("list")
def list_folders(workspace: Workspace = None, json: Json = False) -> None:
    """List the folders, with their excludes."""
    with open_workspace(workspace) as graph:
        folders = graph.folders()
    if json:
        for folder in folders:
            show_json(folder)
        return
    rows = [
        {
            "folder": each.key,
            "exclude": each.exclude,
        }
        for each in folders
    ]
    show_rows(rows, NO_FOLDERS)


@folders_app.command()
def forget(
    folder: Annotated[str, typer.Argument(help="Its path, or drive:ID.")],
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Stop syncing a folder. Its documents stay."""
    with open_workspace(workspace) as graph:
        forgotten = graph.forget_folder(folder)
    if json:
        show_json(forgotten)
    else:
        show(f"{forgotten.key} is no longer synced. Its documents stay until you remove them.")
