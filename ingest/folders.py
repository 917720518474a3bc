"""The folders that `sync` follows. They are listed in the home, as a path belongs to one machine."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import stored_versions
from .earlier_folders import earlier_folders
from .sources.drive import drive_key
from .sources.files import key_of
from .store import Store, write_whole


@dataclass(frozen=True)
class Folder:
    key: str  # its resolved path, or `drive:<id>`
    exclude: tuple[str, ...] = ()
    adds_new_files: bool = True  # not where it is unknown whether the whole folder was meant


_FOLDERS = TypeAdapter(list[Folder])


def folder_key(given: str | Path) -> str:
    return drive_key(str(given)) or key_of(Path(os.path.expanduser(given)))  # noqa: PTH111 - never raises


def followed_folders(graph: Graph, settings: Settings) -> list[Folder]:
    store = Store(settings.home, graph.workspace)
    try:
        return _FOLDERS.validate_json(store.folder_list.read_bytes())
    except FileNotFoundError:  # the workspace is new, or from a release that kept no list
        guessed = earlier_folders(stored_versions(graph), store)
        return [Folder(key, adds_new_files=is_whole) for key, is_whole in guessed.items()]


def excludes_at(key: str, followed: Sequence[Folder]) -> tuple[str, ...]:
    """Those of the nearest folder that is or holds this path, as they read from there."""
    holding = [each for each in followed if Path(key).is_relative_to(each.key)]
    if not holding:
        return ()
    nearest = max(holding, key=lambda each: len(each.key))
    prefix = f"{Path(key).relative_to(nearest.key).as_posix()}/"
    paths = (pattern.removeprefix("./").lstrip("/") for pattern in nearest.exclude)
    return (*nearest.exclude, *(f"/{each.removeprefix(prefix)}" for each in paths if each.startswith(prefix)))


def follow(graph: Graph, settings: Settings, folders: Sequence[Folder]) -> None:
    """Call it before every ingest, even with no folder, or single files would later be taken for folders."""
    with _editing(graph, settings) as followed:
        for folder in folders:
            for key in [key for key, each in followed.items() if not each.adds_new_files]:
                if Path(key).is_relative_to(folder.key):
                    del followed[key]
            followed[folder.key] = folder


def unfollow(graph: Graph, settings: Settings, given: str | Path) -> Folder:
    key = folder_key(given)
    with _editing(graph, settings) as followed:
        if key not in followed:
            raise NotFoundError(f"{given} is not a folder that is synced. See `evigraph folders list`.")
        Store(settings.home, graph.workspace).listing(key).unlink(missing_ok=True)
        return followed.pop(key)


@contextmanager
def _editing(graph: Graph, settings: Settings) -> Iterator[dict[str, Folder]]:
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.home / "folders.lock"):
        followed = {each.key: each for each in followed_folders(graph, settings)}
        yield followed
        listed = _FOLDERS.dump_json([followed[key] for key in sorted(followed)])
        write_whole(Store(settings.home, graph.workspace).folder_list, listed)
