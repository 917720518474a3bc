"""The keys of files and folders: their resolved paths, as text that can be stored."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

# The documents within such a file have the key `<file>#<part>`, which no other file's key may equal.
_LIKE_A_PART = re.compile(r"(\.(?:jsonl|ndjson|mbox|eml|msg))#", re.IGNORECASE)


def key_of(path: str | Path) -> str:
    return unambiguous(storable(os.path.realpath(path)))


def path_of(key: str) -> Path:
    """The reverse of `key_of`."""
    if "\\x" not in key or os.path.lexists(key):
        return Path(key)
    raw = re.sub(rb"\\x(23|[89a-f][0-9a-f])", lambda match: bytes([int(match[1], 16)]), key.encode())
    return Path(os.fsdecode(raw))


def storable(name: str) -> str:
    """Escape the bytes of a file's name that are not text."""
    return os.fsencode(name).decode(errors="backslashreplace")


def unambiguous(name: str) -> str:
    """Escape a # that would make a file pass for a record, a message or an attachment."""
    return _LIKE_A_PART.sub(r"\1\\x23", name)


def is_within(key: str, folders: Iterable[str]) -> bool:
    """Whether it lies below one of these folders, at any depth."""
    return any(key != each and key.startswith(each.rstrip(os.sep) + os.sep) for each in folders)
