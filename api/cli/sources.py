"""Commands that keep the graph in step with its sources."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import typer

from ...core.errors import UsageError
from ...ingest.folders import Folder
from ..methods.sources import Sources
from .commands import command
from .consent import with_consent
from .displays import rows, says, show_each
from .documents import conclude, show_outcome
from .options import Json
from .terminal import note, show_json

NO_FOLDERS = "No folder has been ingested. Add one with `evigraph ingest FOLDER`."


says(Sources.forget_folder, "{result.key} is no longer synced. Its documents stay until you remove them.")


@command("sync")
def sync(
    graph: Sources,
    folders: list[str],
    confirm_gone: list[str],
    watch: Annotated[bool, typer.Option("--watch", help="Go on, and sync after each change.")] = False,
    interval: Annotated[float, typer.Option(metavar="SECONDS", help="How often --watch looks.")] = 10,
    dry_run: bool = False,
    yes: bool = False,
    json: Json = False,
    **options: Any,
) -> None:
    if watch and (dry_run or confirm_gone):
        raise UsageError(f"Give either --watch or {'--dry-run' if dry_run else '--confirm-gone'}.")
    if not (folders or graph.folders()):
        note(NO_FOLDERS)
    if watch:
        note("Watching. Stop with Ctrl-C.")
        outcomes = partial(graph.watch, *folders, interval=interval, **options)
        with suppress(KeyboardInterrupt):
            with_consent(lambda yes: show_each(outcomes(yes=yes), json, show_outcome), yes)
        return
    options |= {"dry_run": dry_run, "confirm_gone": confirm_gone}
    run = partial(graph.sync, *folders, on_outcome=show_json if json else show_outcome, **options)
    conclude(with_consent(run, yes), json, dry_run)


@command("documents retry")
def retry(graph: Sources, documents: list[str], yes: bool, json: Json = False, **options: Any) -> None:
    run = partial(graph.retry, *documents, on_outcome=show_json if json else show_outcome, **options)
    conclude(with_consent(run, yes), json)


@rows(Sources.folders, if_empty=NO_FOLDERS)
def _row(each: Folder) -> dict[str, Any]:
    return {"folder": each.key, "exclude": each.exclude}
