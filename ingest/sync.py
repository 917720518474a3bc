"""Brings the graph up to date with the folders: added, changed, moved and deleted files."""

import glob
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.errors import NotFoundError, UnreadableError, UsageError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion
from .folders import Folder, excludes_at, folder_key, followed_folders, unfollow
from .pipeline import IngestOptions, Outcome, carry_out, empty_plan
from .plan import Plan, file_of
from .sources.drive import drive_key
from .sources.exclusion import NEVER_DOCUMENTS
from .sources.files import is_gone, path_of, walk
from .sources.gathering import gather
from .sources.source import Failure, Found, Source, file_checksum
from .sources.spool import Spool
from .store import Store

logger = logging.getLogger(__name__)
NOTHING_REMOVED = "Nothing was removed. If it is gone for good, run `evigraph folders forget` on it."


def sync(
    graph: Graph, settings: Settings, named: Sequence[str | Path], options: IngestOptions
) -> Iterator[Outcome]:
    folders = choose_folders(graph, settings, named, options)
    with Spool(settings.home) as spool:
        plan = plan_sync(graph, settings, folders, spool, options)
        yield from carry_out(graph, settings, plan, options)


def choose_folders(
    graph: Graph, settings: Settings, named: Sequence[str | Path], options: IngestOptions
) -> list[Folder]:
    """Those named and the followed ones within them, or else all. Given no excludes, each keeps its own."""
    followed = {each.key: each for each in followed_folders(graph, settings)}
    if options.exclude and not named:
        raise UsageError("Name the folder that the excludes are for. They replace those that it has.")
    chosen = {}
    for given in named:
        key = folder_key(given)
        if not (given and (key in followed or drive_key(key) or Path(key).is_dir())):
            raise UsageError(
                f"{given} is not a folder. Single files and URLs are updated by `evigraph ingest`."
            )
        chosen[key] = Folder(key, tuple(options.exclude) or excludes_at(key, list(followed.values())))
    within = [
        each for each in followed.values() if each.adds_new_files and _is_within(each.key, list(chosen))
    ]
    folders = list(({each.key: each for each in within} | chosen if named else followed).values())
    if unsure := [each.key for each in folders if not each.adds_new_files]:
        logger.warning(
            "An earlier release did not note whether it was given all of these folders, so new files in them "
            "are not added. To add them, run `evigraph sync FOLDER` once, with any --exclude: %s",
            ", ".join(unsure),
        )
    return folders


def plan_sync(
    graph: Graph, settings: Settings, folders: Sequence[Folder], spool: Spool, options: IngestOptions
) -> Plan:
    plan = empty_plan(graph, settings, options)
    search = _Search(plan, settings, spool, folders)
    found, gone = Found(), []
    for folder in folders:
        result = search.look_in(folder)
        found += result.found
        gone += result.gone
        if result.is_abandoned and not options.dry_run:
            with suppress(NotFoundError):  # an earlier round of a watch has done it
                unfollow(graph, settings, folder.key)
    plan.compare(found)
    plan.expect_gone(gone)
    plan.folders = [each for each in folders if each.adds_new_files and each.key in found.folders]
    return plan


@dataclass(frozen=True)
class _Result:
    found: Found
    gone: Sequence[StoredVersion] = ()
    is_abandoned: bool = False  # it is missing, and the graph has nothing of it: it was moved, say


@dataclass(frozen=True)
class _Search:
    plan: Plan
    settings: Settings
    spool: Spool
    folders: Sequence[Folder]

    def look_in(self, folder: Folder) -> _Result:
        if drive_key(folder.key):
            found = gather([folder.key], self.settings, self.spool, folder.exclude, self.plan.is_current)
            gone = [each for each in self.plan.stored.values() if file_of(each) in found.departed]
            return (
                _unless_empty(folder, found, gone, bool(found.restricted))
                if found.folders
                else _Result(found)
            )
        inner = [each.key for each in self.folders if _is_within(each.key, [folder.key])]
        held = [each for each in self.plan.stored.values() if _holds(folder, inner, file_of(each))]
        if not Path(folder.key).is_dir():
            return _refused(folder, "The folder is missing.") if held else _Result(Found(), is_abandoned=True)
        gone = [each for each in held if is_gone(file_of(each))]
        if not folder.adds_new_files:
            return _unless_empty(folder, self._known_files(folder, held, gone), gone)
        # The folders within are searched by themselves, with their own excludes.
        others = [f"/{glob.escape(Path(key).relative_to(folder.key).as_posix())}" for key in inner]
        found = gather([Path(folder.key)], self.settings, self.spool, [*folder.exclude, *others])
        has_other_files = any(next(walk(Path(key), NEVER_DOCUMENTS, []), None) for key in inner)
        return _unless_empty(folder, found, gone, has_other_files)

    def _known_files(self, folder: Folder, held: list[StoredVersion], gone: list[StoredVersion]) -> Found:
        keys = set(map(file_of, held)) - set(map(file_of, gone))
        return gather(sorted({*map(path_of, keys), *self._moved(folder, gone)}), self.settings, self.spool)

    def _moved(self, folder: Folder, gone: list[StoredVersion]) -> Iterator[Path]:
        store, sizes = Store(self.settings.home, self.settings.workspace), set()
        for each in gone:
            with suppress(FileNotFoundError):
                sizes.add(store.original(each.id, each.sha256).stat().st_size)
        checksums = {each.sha256 for each in gone}
        for file in walk(Path(folder.key), NEVER_DOCUMENTS, []) if sizes else ():
            with suppress(OSError, UnreadableError):
                if file.stat().st_size in sizes and file.is_file() and file_checksum(file) in checksums:
                    yield file


def _unless_empty(
    folder: Folder, found: Found, gone: Sequence[StoredVersion], has_other_files: bool = False
) -> _Result:
    """A share that is not mounted looks just like a folder whose files were all deleted."""
    about_itself = [each for each in found.documents if each.key == folder.key]
    documents: list[Source | Failure] = [each for each in found.documents if each.key != folder.key]
    if any(isinstance(each, Failure) and not each.is_absent for each in about_itself):
        return _Result(found)
    if gone and not documents and not has_other_files:
        return _refused(folder, "The folder is suddenly empty.")
    return _Result(replace(found, documents=documents), gone)


def _refused(folder: Folder, cause: str) -> _Result:
    error = f"{cause} {NOTHING_REMOVED}"
    return _Result(Found([Failure(folder.key, Path(folder.key).name, error, is_absent=True)]))


def _holds(folder: Folder, inner: list[str], file: str) -> bool:
    if not folder.adds_new_files:
        return os.path.dirname(file) == folder.key  # noqa: PTH120 - many times as fast
    return _is_within(file, [folder.key]) and not _is_within(file, inner)


def _is_within(key: str, folders: list[str]) -> bool:
    return key not in folders and key.startswith(tuple(each.rstrip(os.sep) + os.sep for each in folders))
