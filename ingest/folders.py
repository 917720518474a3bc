"""The folders that `sync` follows. They are listed in the home, as a path belongs to one machine."""

import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from filelock import FileLock
from pydantic import TypeAdapter

from ..core.errors import NotFoundError
from ..core.keys import is_within, key_of, path_of, storable
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import stored_versions
from .sources.drive import drive_key
from .sources.exclusion import Excludes, as_read_from, excluded_by
from .sources.files import now_at
from .store import Store, write_whole


@dataclass(frozen=True)
class Folder:
    key: str  # its resolved path, or `drive:<id>`
    exclude: tuple[str, ...] = ()
    adds_new_files: bool = True  # a stored entry without it is not followed


_FOLDERS = TypeAdapter(list[Folder])


def folder_key(given: str | Path) -> str:
    return drive_key(str(given)) or key_of(os.path.expanduser(given))  # noqa: PTH111 - never raises


def followed_folders(graph: Graph, settings: Settings) -> list[Folder]:
    store = Store(settings.home, graph.workspace)
    try:
        listed = [
            each for each in _FOLDERS.validate_json(store.folder_list.read_bytes()) if each.adds_new_files
        ]
    except FileNotFoundError:
        return []
    placed: dict[str, Folder] = {}
    for each in listed:
        key = now_at(each.key) if _has_moved(graph, each.key, listed) else each.key
        placed[key] = _excluding(replace(each, key=key), placed[key].exclude if key in placed else ())
    return list(placed.values())


def excludes_of(folders: Sequence[Folder]) -> Excludes:
    return {each.key: each.exclude for each in folders}


def named_folder(key: str, exclude: Sequence[str], followed: Sequence[Folder]) -> Folder:
    """Make the entry of a folder that was named. It keeps its own excludes unless it is given others."""
    own = tuple(map(storable, exclude)) or excludes_of(followed).get(key, ())
    return _excluding(Folder(key, tuple(own)), _inherited(key, followed))


def with_folders(followed: Sequence[Folder], named: Sequence[Folder]) -> list[Folder]:
    """Add folders to the list. One within them leaves it if they now exclude it."""
    before, keys = excludes_of(followed), [each.key for each in named]
    added = {each.key: list(set(each.exclude) - set(before.get(each.key, ()))) for each in named}

    def stays(folder: Folder) -> bool:
        return not (folder.key in keys or any(excluded_by(each, added) for each in _upwards(folder.key)))

    return sorted([*filter(stays, followed), *named], key=lambda each: each.key)


def excluding_folder(key: str, followed: Sequence[Folder]) -> str | None:
    """The folder that excludes this path, or a folder above it that is not followed by itself."""
    excludes = excludes_of(followed)
    for each in _upwards(key):
        if each in excludes:
            break
        if folder := excluded_by(each, excludes):
            return folder
    return None


def follow(graph: Graph, settings: Settings, folders: Sequence[Folder]) -> None:
    """Add these to the folders that `sync` follows."""
    with _editing(graph, settings) as followed:
        followed[:] = with_folders(followed, folders)


def unfollow(graph: Graph, settings: Settings, given: str | Path, keep_out: bool = True) -> Folder:
    """Stop following a folder. With `keep_out`, a followed folder around it excludes it too."""
    with _editing(graph, settings) as followed:
        keys = (str(given), folder_key(given))  # a link may have taken its place
        gone = next((each for key in keys for each in followed if each.key == key), None)
        if gone is None:
            raise NotFoundError(f"{given} is not a folder that is synced. See `evigraph folders list`.")
        Store(settings.home, graph.workspace).listing(gone.key).unlink(missing_ok=True)
        followed.remove(gone)
        for at, each in enumerate(followed):
            is_around = keep_out and is_within(gone.key, [each.key])
            more = [pattern_for(gone.key, each.key)] if is_around else _inherited(each.key, [gone])
            followed[at] = _excluding(each, more)
        return gone


def pattern_for(key: str, folder: str) -> str:
    """The exclude that matches this one path within the folder."""
    return f"/{glob.escape(PurePath(key).relative_to(folder).as_posix())}"


def _inherited(key: str, followed: Sequence[Folder]) -> Iterator[str]:
    """The excludes of the folders around this one, as they read from there."""
    for folder in (each for each in followed if is_within(key, [each.key])):
        yield from as_read_from(PurePath(key).relative_to(folder.key), folder.exclude)


def _excluding(folder: Folder, more: Iterator[str] | Sequence[str]) -> Folder:
    return replace(folder, exclude=tuple(dict.fromkeys([*folder.exclude, *more])))


def _upwards(key: str) -> list[str]:
    return [key, *map(str, PurePath(key).parents)]


def _has_moved(graph: Graph, key: str, listed: Sequence[Folder]) -> bool:
    """Whether a link in the folder's place leads to its files. Anyone may make one within another folder."""
    around = [each.key for each in listed if is_within(key, [each.key]) and now_at(each.key) == each.key]
    if now_at(key) == key or around:
        return False
    files = {each.parent or each.key for each in stored_versions(graph) if is_within(each.key, [key])}
    there = sum(os.path.exists(path_of(each)) for each in files)  # noqa: PTH110 - never raises
    return 2 * there >= len(files) > 0


@contextmanager
def _editing(graph: Graph, settings: Settings) -> Iterator[list[Folder]]:
    with FileLock(settings.home / "folders.lock"):
        followed = followed_folders(graph, settings)
        yield followed
        graph.guard()
        write_whole(Store(settings.home, graph.workspace).folder_list, _FOLDERS.dump_json(followed))
