"""Copies the parts of a home that a task needs to its worker, and merges what the worker has added."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ...core.settings import Settings
from .. import sqlite, vault
from ..cache import ModelCache
from ..llm.ledger import Ledger

HomeFiles = dict[str, bytes]  # the content of small files, by name


def for_worker(settings: Settings, documents: Sequence[str], calls_out: bool) -> HomeFiles:
    with _scratch(settings.home) as folder:
        if documents:
            ModelCache(settings.home).lend(settings.workspace, documents, ModelCache(folder))
        if calls_out and Ledger(settings.home, settings.workspace).has_consent():
            Ledger(folder, settings.workspace).give_consent()
        return _packed([*folder.iterdir(), *settings.home.glob(vault.EARLIER_SECRETS_FILE)])


def unpack(files: HomeFiles, home: Path) -> None:
    for name, content in files.items():
        (home / name).write_bytes(content)


def from_worker(settings: Settings) -> HomeFiles:
    """Copy what a task has added to the home that it was given. It may still be adding."""
    with _scratch(settings.home) as folder:
        for file in settings.home.glob("*.sqlite"):
            sqlite.copy(file, folder / file.name)
        if (cache := ModelCache(folder)).file.exists():
            cache.drop_unowned()
        if (ledger := Ledger(folder, settings.workspace)).file.exists():
            ledger.withdraw_consent()  # the sender's may have been withdrawn meanwhile
        return _packed(list(folder.iterdir()))


def merge(home: Path, files: HomeFiles, with_cache: bool = True) -> None:
    """Add a worker's rows to the home, but for those that it has already."""
    with _scratch(home) as folder:
        unpack(files, folder)
        if not with_cache:
            ModelCache(folder).file.unlink(missing_ok=True)
        for file in folder.glob("*.sqlite"):
            sqlite.merge(file, home / file.name)


def _packed(files: list[Path]) -> HomeFiles:
    return {file.name: file.read_bytes() for file in files}


@contextmanager
def _scratch(home: Path) -> Iterator[Path]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="task-", dir=home) as folder:
        yield Path(folder)
