"""Brings the workspaces of a backup back. The others are left as they are."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from ...core import progress
from ...core.errors import ConflictError
from ...core.ids import workspace_id
from ...core.settings import Settings
from ...graph.backup.dumping import present_workspaces
from ...graph.backup.loading import begin_restore, finish_restore, load
from ...graph.backup.records import Record
from ...graph.database import Database, Graph
from ...graph.schema import open_database
from ...graph.upgrade import finish_upgrade
from ...providers import sqlite, vault
from ...providers.activity import ActivityLog
from ...providers.llm.store_register import FILE as REGISTER_FILE
from ..inbox import home_id
from ..store import Store
from .archive import Archive, Backup, checked, staging

logger = logging.getLogger(__name__)


def restore(settings: Settings, path: Path, replace: bool = False) -> Backup:
    """The files go first, so that a running server never finds a job without its uploads."""
    with (
        staging(settings.home) as folder,
        checked(path, folder) as archive,
        closing(open_database(settings)) as database,
    ):
        backup, present = archive.backup, present_workspaces(database)
        if not replace:
            _refuse_to_overwrite(backup, present, folder, settings.home)
        rows = Graph(database, "").read("backup/revoked_keys", workspaces=backup.workspaces)
        revoked = {row["id"]: row["revoked"] for row in rows}
        with progress.task("Restoring", backup.nodes + backup.relationships) as task:
            begin_restore(database, backup.workspaces)
            _restore_files(backup, folder, settings.home)
            _restore_tables(folder, settings.home)
            _restore_secret(backup, folder, settings, is_in_use=bool(present.keys() - backup.workspaces))
            load(database, partial(_records, archive, home_id(settings), revoked), task)
        _bring_up_to_date(database, settings, backup)
    return backup


def _refuse_to_overwrite(backup: Backup, present: dict[str, bool], folder: Path, home: Path) -> None:
    """What a stopped restore has left is nobody's data."""
    names = {workspace_id(name): name for name in backup.workspaces}
    in_the_graph = {name for name in backup.workspaces if name in present}
    in_the_home = {
        names.get(id, f"files/{id}")
        for id in {*names, *(each.name for each in folder.glob("files/*"))}
        if any(file.is_file() for file in (home / "files" / id).rglob("*"))
    }
    if taken := sorted(name for name in in_the_graph | in_the_home if not present.get(name)):
        raise ConflictError(
            f"The backup would overwrite what the database or the home holds of: {', '.join(taken)}. "
            "Add --replace to let it, or restore into another EVIGRAPH_HOME. Nothing was changed."
        )


def _restore_files(backup: Backup, folder: Path, home: Path) -> None:
    for name in backup.workspaces:
        Store(home, name).forget_all()
        ActivityLog(home, name).forget_all()
    for staged in [*folder.glob("files/*"), *folder.glob("activity/*")]:
        target = home / staged.relative_to(folder)
        target.parent.mkdir(exist_ok=True)
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(staged, target)


def _restore_tables(folder: Path, home: Path) -> None:
    """Merge a backup's SQLite tables into the home's, so that the ledger keeps what was spent since."""
    for staged in folder.glob("*.sqlite"):
        if staged.name == REGISTER_FILE and (home / REGISTER_FILE).exists():
            # A restore does not change what Google holds, and the home knows that best.
            sqlite.delete_workspaces(staged, sqlite.workspaces_in(home / REGISTER_FILE))
        sqlite.merge(staged, home / staged.name)


def _restore_secret(backup: Backup, folder: Path, settings: Settings, is_in_use: bool) -> None:
    vault.adopt_secrets(settings, folder, keep_own=is_in_use)
    if backup.secret_check and backup.secret_check != vault.fingerprint(settings):
        logger.warning(
            "The backup was made with another EVIGRAPH_SECRET_KEY, which it does not hold. "
            "Set that one, or enter the stored keys and addresses again."
        )


def _records(archive: Archive, home: str, revoked: dict[str, object]) -> Iterator[Record]:
    """Work that waited for the backup's home now waits for this one, and keys `revoked` since stay so."""
    for record in archive.records():
        if record.properties.get("home") == archive.backup.home:
            record.properties["home"] = home
        if "ApiKey" in record.labels and record.properties["id"] in revoked:
            record.properties.setdefault("revoked", revoked[record.properties["id"]])
        yield record


def _bring_up_to_date(database: Database, settings: Settings, backup: Backup) -> None:
    finish_restore(database, backup.workspaces, backup.schema)
    for name in backup.workspaces:
        finish_upgrade(Graph(database, name), settings)
