"""One document to be read, or the reason why it cannot be."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.pages import Transcript
from .spool import Spooled

MEGABYTE = 1_000_000
LARGEST_FILE = 100 * MEGABYTE
# Some file systems keep times no finer than this, so a younger file may change again unnoticed.
NANOSECONDS_OF_DOUBT = 3 * 10**9


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    origin: Path | Spooled | bytes  # a file, a download, or a record as JSON
    parent: str | None = None  # the key of the file that holds the record, message or attachment
    known_sha256: str | None = None  # where that has spared fetching it, and `origin` is empty
    is_record: bool = False
    is_cut_off: bool = False  # a message with which its mailbox breaks off
    transcripts: Mapping[int, Transcript] = field(default_factory=dict, compare=False)  # Gemini's, by page

    def content(self) -> bytes:
        if isinstance(self.origin, Spooled):
            return self.origin.read()
        return read_file(self.origin) if isinstance(self.origin, Path) else self.origin

    def sha256(self) -> str:
        if isinstance(self.origin, Path):
            return file_checksum(self.origin)
        return self.known_sha256 or checksum(self.content())

    def size(self) -> int:
        if isinstance(self.origin, Path):
            return self.origin.stat().st_size
        return self.origin.size if isinstance(self.origin, Spooled) else len(self.origin)


@dataclass(frozen=True)
class Failure:
    key: str
    name: str
    error: str
    parent: str | None = None
    is_absent: bool = False  # no document is there, and so none is listed as failed


@dataclass
class Found:
    documents: list[Source | Failure] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # the keys of those that were searched
    unsupported: list[str] = field(default_factory=list)  # their files of other types
    departed: set[str] = field(default_factory=set)  # the keys of files that have left a folder in Drive
    restricted: list[str] = field(default_factory=list)  # in Drive, fewer may open them than their folder
    is_from_job: bool = False
    removed: int = 0  # how many are left out, as a person has removed them

    def __iadd__(self, other: "Found") -> "Found":
        self.documents += other.documents
        self.folders += other.folders
        self.unsupported += other.unsupported
        self.departed |= other.departed
        self.restricted += other.restricted
        return self


class Stamp(NamedTuple):
    """A file's identity, size and times, which change whenever it does."""

    inode: int
    size: int
    modified: int
    changed: int


def stamp(path: Path) -> Stamp:
    status = path.stat()
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        limit = LARGEST_FILE // MEGABYTE
        raise UnreadableError(f"It has {size / MEGABYTE:.0f} MB, and the limit is {limit} MB. Split it.")


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"It cannot be opened: {error.strerror}.") from error


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_checksum(path: Path) -> str:
    """Remembered in this process, so that a watched folder is not read whole for each file that changes."""
    with suppress(OSError):  # reading it gives the cause
        current = stamp(path)
        if time.time_ns() - max(current.modified, current.changed) > NANOSECONDS_OF_DOUBT:
            return _remembered_checksum(path, current)
    return checksum(read_file(path))


@lru_cache(maxsize=100_000)
def _remembered_checksum(path: Path, current: Stamp) -> str:
    return checksum(read_file(path))
