"""One document to be read, or the reason why it cannot be."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...core.errors import UnreadableError
from ...core.pages import Transcript
from .spool import Spooled

MEGABYTE = 1_000_000
LARGEST_FILE = 100 * MEGABYTE


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    origin: Path | Spooled | bytes  # a file, a download, or a record as JSON
    parent: str | None = None  # the key of the file that holds the record, message or attachment
    is_record: bool = False
    transcripts: Mapping[int, Transcript] = field(default_factory=dict, compare=False)  # Gemini's, by page

    def content(self) -> bytes:
        if isinstance(self.origin, Spooled):
            return self.origin.read()
        return read_file(self.origin) if isinstance(self.origin, Path) else self.origin


@dataclass(frozen=True)
class Failure:
    key: str
    name: str
    error: str
    parent: str | None = None


def read_file(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if size > LARGEST_FILE:
            limit = LARGEST_FILE // MEGABYTE
            raise UnreadableError(f"It has {size / MEGABYTE:.0f} MB, and the limit is {limit} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"It cannot be opened: {error.strerror}.") from error


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
