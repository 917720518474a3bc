"""The folder of downloads that all homes share."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock


def is_complete(folder: Path) -> bool:
    return (folder / ".complete").exists()


def fetch_once(folder: Path, fetch: Callable[[Path], None]) -> Path:
    """Fill `folder` unless that has been done. `fetch` may find the remains of an interrupted attempt."""
    if not is_complete(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not is_complete(folder):
                folder.mkdir(exist_ok=True)
                fetch(folder)
                (folder / ".complete").touch()
    return folder
