"""What `sync` must remember: the documents that a person removed, and the removals that it holds back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from filelock import FileLock
from pydantic import TypeAdapter

from .store import Store, write_whole


@dataclass(frozen=True)
class Removed:
    """A document that stays out, though its file is still in a followed folder."""

    key: str
    file: str
    sha256: str


@dataclass
class SyncNotes:
    removed: set[Removed] = field(default_factory=set)
    emptied: set[str] = field(default_factory=set)  # the folders that have lost all their files


_NOTES = TypeAdapter(SyncNotes)


def read_notes(store: Store) -> SyncNotes:
    try:
        return _NOTES.validate_json(store.sync_notes.read_bytes())
    except FileNotFoundError:
        return SyncNotes()


@contextmanager
def editing_notes(store: Store) -> Iterator[SyncNotes]:
    with FileLock(store.home / "sync-notes.lock"):
        notes = read_notes(store)
        yield notes
        if notes == SyncNotes():
            store.sync_notes.unlink(missing_ok=True)
        else:
            write_whole(store.sync_notes, _NOTES.dump_json(notes))
