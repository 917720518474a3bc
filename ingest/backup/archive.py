"""The backup's file: a ZIP with a manifest, the graph as JSON Lines, and files of the home."""

import json
import os
import re
import shutil
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from filelock import FileLock
from pydantic import TypeAdapter

from ...core import progress
from ...core.errors import UnreadableError, UsageError
from ...graph import schema
from ...graph.backup.records import Record

# Of this layout. The graph within has the version of its schema.
LAYOUT = 1
MANIFEST = "manifest.json"
GRAPH = "graph.jsonl"
HOME = "home/"
_HOME_FILE = re.compile(r"[\w-]+\.key|(activity/)?[^/]+\.sqlite|files/[^/]+/.+", re.DOTALL)
# What zipfile, zlib, json and pydantic raise when bytes are not what they were.
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, LookupError, ValueError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Backup:
    """What a backup holds. It is the file's manifest."""

    workspaces: list[str]
    nodes: int
    relationships: int
    files: int
    created: datetime
    release: str  # of the evigraph that made it
    schema: int
    home: str  # the id by which waiting jobs know their home
    secret_check: str | None = None  # a signature, where the secret was a setting and is not in the file
    layout: int = LAYOUT


BACKUP = TypeAdapter(Backup)


@dataclass(frozen=True)
class Archive:
    _zip: ZipFile
    backup: Backup

    def records(self) -> Iterator[Record]:
        with self._zip.open(GRAPH) as lines:
            yield from map(Record.from_line, lines)


@contextmanager
def checked(path: Path, folder: Path) -> Iterator[Archive]:
    """Open a backup, once every byte is checked and the home's files are unpacked in `folder`."""
    if not path.is_file():
        raise UsageError(f"There is no file {path}.")
    with _explained(path):
        file = ZipFile(path)
    with file:
        with _explained(path):
            archive = Archive(file, _manifest(file, path))
            _check(archive, file, folder)
        yield archive


@contextmanager
def staging(home: Path) -> Iterator[Path]:
    """Give an empty folder to one backup or restore at a time. What a killed one has left goes now."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = home / "backup-staging"
    with FileLock(home / "backup.lock"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _manifest(file: ZipFile, path: Path) -> Backup:
    if any(member.header_offset < 0 for member in file.infolist()):
        raise ValueError("its beginning is missing")
    fields = json.loads(file.read(MANIFEST))
    if fields["layout"] > LAYOUT or fields["schema"] > schema.VERSION:
        raise UnreadableError(
            f"{path} was made by a newer evigraph, {fields['release']}. Upgrade. Nothing was changed."
        )
    return BACKUP.validate_python(fields)


def _check(archive: Archive, file: ZipFile, folder: Path) -> None:
    backup, names = archive.backup, [name for name in file.namelist() if name not in (MANIFEST, GRAPH)]
    nodes = relationships = 0
    with progress.task("Checking the backup", backup.nodes + backup.files) as task:
        for record in archive.records():
            if record.properties["workspace"] not in backup.workspaces:
                raise ValueError("a node belongs to none of its workspaces")
            nodes, relationships = nodes + 1, relationships + len(record.links)
            task.advance()
        if (nodes, relationships, len(names)) != (backup.nodes, backup.relationships, backup.files):
            raise ValueError("it does not hold what its manifest lists")
        for name in names:
            _unpack(file, name, folder)
            task.advance()


def _unpack(file: ZipFile, name: str, folder: Path) -> None:
    target = (folder / name.removeprefix(HOME)).resolve()
    if not (target.is_relative_to(folder) and _HOME_FILE.fullmatch(target.relative_to(folder).as_posix())):
        raise ValueError(f"{name} has no place in a home")
    target.parent.mkdir(parents=True, exist_ok=True)
    with file.open(name) as content, target.open("wb") as copy:
        shutil.copyfileobj(content, copy)
    if changed := file.getinfo(name).comment:  # a digest tells by it which documents are new
        os.utime(target, ns=(int(changed), int(changed)))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0].strip('"')
        raise UnreadableError(
            f"{path} is damaged, or is no backup of evigraph: {cause}. Nothing was changed."
        ) from error
