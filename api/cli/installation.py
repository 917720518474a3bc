"""Commands for the workspaces, the server and its backups, and the state of the installation."""

from typing import Annotated, Any

import typer

from ...core.wording import counted
from ...graph.checkup import Check
from ...graph.server.process import ServerStatus
from ...ingest.backup.archive import Backup
from ..methods.installation import Installation
from .commands import command
from .consent import confirm
from .displays import rows, shows
from .options import Json
from .terminal import note, show, show_json, text

STATE_STYLES = {"ok": "green", "later": "yellow", "problem": "bold red"}


rows(Installation.workspaces, if_empty="There is no workspace yet.")(vars)


@command("workspace delete")
def delete(
    graph: Installation,
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    json: Json = False,
) -> None:
    if not yes:
        question = f"Delete the workspace {name}? This cannot be undone."
        confirm(question, f"Deleting {name} cannot be undone. Add --yes to confirm.")
    graph.delete_workspace(name)
    show_json({"name": name, "deleted": True}) if json else show(f"Deleted the workspace {name}.")


@shows(Installation.db_stop, as_json=lambda was_running: {"running": False, "was_running": was_running})
def _show_stopped(was_running: bool) -> None:
    show("Neo4j has stopped." if was_running else "Neo4j was not running.")


@shows(Installation.db_start, Installation.db_status)
def show_status(status: ServerStatus) -> None:
    show(f"Neo4j is running at {status.bolt}" if status.running else "Neo4j is not running.")
    if status.browser:
        show(f"Browser: {status.browser}")
        show(f"Log in as neo4j, with the password in {status.password_file}")


@shows(Installation.doctor, fails=lambda checks: any(each.state == "problem" for each in checks))
def _show_checks(checks: list[Check]) -> None:
    for check in checks:
        show(text(f"{check.state:8}", STATE_STYLES[check.state]) + text(f"{check.name}: {check.detail}"))


def _fields(backup: Backup) -> dict[str, Any]:
    counts = {name: getattr(backup, name) for name in ("workspaces", "nodes", "relationships", "files")}
    return counts | {"created": backup.created.isoformat(), "release": backup.release}


def _contents(backup: Backup) -> str:
    parts = [(backup.nodes, "node"), (backup.relationships, "relationship"), (backup.files, "file")]
    return f"{', '.join(backup.workspaces) or 'no workspace'} ({', '.join(counted(*each) for each in parts)})"


@shows(Installation.db_backup, as_json=_fields)
def _show_backup(made: Backup, file: str) -> None:
    show(f"Backed up {_contents(made)} to {file}.")
    note("The file is not encrypted. It holds the documents, and opens the stored keys.")


@shows(Installation.db_restore, as_json=_fields)
def _show_restored(restored: Backup) -> None:
    show(f"Restored {_contents(restored)}, as of {restored.created:%Y-%m-%d %H:%M} UTC.")
