"""Writes a backup. The file gets its name only when it is whole."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ...core import progress
from ...core.errors import ConflictError, DatabaseError, NotFoundError, UsageError
from ...core.ids import workspace_id
from ...core.settings import Settings
from ...graph import schema
from ...graph.backup.dumping import held_still, present_workspaces
from ...graph.backup.records import Record
from ...graph.database import Database
from ...providers import sqlite, vault
from ...providers.cache import ModelCache
from ...providers.tasks import files as task_files
from ..inbox import home_id
from .archive import BACKUP, GRAPH, HOME, MANIFEST, Backup, staging

# Of compression. Writers wait during a backup, so speed counts for more than size.
LEVEL = 3
PASSING = (".draft", ".lock", task_files.SUFFIX)


def back_up(database: Database, settings: Settings, path: Path, only: Sequence[str] = ()) -> Backup:
    """Write a backup of all workspaces, or of `only` these."""
    workspaces = _chosen(database, only)
    with staging(settings.home) as folder, _new_archive(path) as archive:
        # A document's files are stored before its nodes, so the later copy has them all.
        with held_still(database, workspaces) as records:
            nodes, relationships = _write_graph(archive, records)
            files = _write_files(archive, settings.home, _stored_files(settings, only))
            _copy_tables(settings.home, folder, only)
        files += _write_files(archive, folder, sorted(folder.rglob("*.sqlite")))
        backup = Backup(
            workspaces,
            nodes,
            relationships,
            files,
            created=datetime.now(UTC).replace(microsecond=0),
            release=metadata.version("evigraph"),
            schema=schema.VERSION,
            home=home_id(settings),
            secret_check=vault.fingerprint(settings) if settings.secret_key else None,
        )
        archive.writestr(MANIFEST, BACKUP.dump_json(backup, indent=2))
    return backup


def _chosen(database: Database, only: Sequence[str]) -> list[str]:
    present = present_workspaces(database)
    for name in only or present:
        if name not in present:
            raise NotFoundError(f"There is no workspace {name}. See `evigraph workspace list`.")
        if present[name]:
            raise DatabaseError(f"The restore of {name} is unfinished. Restore it again, or delete it.")
    return sorted(set(only or present))


@contextmanager
def _new_archive(path: Path) -> Iterator[ZipFile]:
    if path.exists():
        raise ConflictError(f"{path} exists. Give the backup a new file's name.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}.")
    draft = path.with_name(f"{path.name}.draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600, exist_ok=False)  # it holds every document, and the secret
    try:
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=LEVEL, strict_timestamps=False) as archive:
                yield archive
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_graph(archive: ZipFile, records: Iterator[Record]) -> tuple[int, int]:
    relationships = 0
    with progress.task("Backing up the graph") as task, archive.open(GRAPH, "w", force_zip64=True) as lines:
        for record in records:
            lines.write(record.as_line())
            relationships += len(record.links)
            task.advance()
    return task.done, relationships


def _stored_files(settings: Settings, only: Sequence[str]) -> list[Path]:
    home = settings.home
    folders = [home / "files" / workspace_id(name) for name in only] or home.glob("files/*/")
    # Unlike `rglob`, this passes over a folder that is deleted meanwhile.
    stored = [Path(top, name) for folder in folders for top, _, names in os.walk(folder) for name in names]
    files = [file for file in sorted(stored) if file.suffix not in PASSING]
    files.append(home / vault.EARLIER_SECRETS_FILE)
    return files if settings.secret_key else [*files, home / vault.SECRET_FILE]


def _write_files(archive: ZipFile, home: Path, files: list[Path]) -> int:
    before = len(archive.filelist)
    with progress.task("Backing up the files", len(files)) as task:
        for file in files:
            with suppress(FileNotFoundError):  # such as the upload of a job that has just ended
                changed = file.stat().st_mtime_ns
                archive.write(file, HOME + file.relative_to(home).as_posix())
                archive.filelist[-1].comment = b"%d" % changed  # ZIP's own time has no zone
            task.advance()
    return len(archive.filelist) - before


def _copy_tables(home: Path, folder: Path, only: Sequence[str]) -> None:
    """Copy the SQLite files through SQLite, as they are in use."""
    activity = [home / "activity" / f"{workspace_id(name)}.sqlite" for name in only]
    for file in [*home.glob("*.sqlite"), *(activity or home.glob("activity/*.sqlite"))]:
        if file.exists():
            sqlite.copy(file, folder / file.relative_to(home))
    if only:
        cache = ModelCache(folder)
        for name in sqlite.workspaces_in(cache.file) - set(only):
            cache.release_workspace(name)
        for file in folder.glob("*.sqlite"):
            sqlite.delete_workspaces(file, sqlite.workspaces_in(file) - set(only))
