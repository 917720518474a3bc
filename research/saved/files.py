"""A research's files, and the locks by which its jobs take turns. A lock goes with its process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ...core.settings import Settings
from ...ingest.store import Store


def file_of(settings: Settings, id: str, ending: str = "json") -> Path:
    return Store(settings.home, settings.workspace).research / f"{id}.{ending}"


def lock_of(settings: Settings, id: str, purpose: str = "change") -> FileLock:
    return Store(settings.home, settings.workspace).research_lock(id, purpose)


@contextmanager
def claimed(settings: Settings, id: str, job: str) -> Iterator[bool]:
    """Whether the job is ours. If not, a living process is doing it."""
    lock = lock_of(settings, id, job)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def delete_files(settings: Settings, id: str) -> None:
    for folder in (file_of(settings, id).parent, settings.home / "locks"):
        for file in folder.glob(f"{id}.*"):
            file.unlink(missing_ok=True)
