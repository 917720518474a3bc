"""Which files in a folder are left out."""

import os
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePath

from ...core.keys import is_within

_LINES = (Path(__file__).parent / "never_documents.txt").read_text(encoding="utf-8").splitlines()
NEVER_DOCUMENTS = tuple(line for line in _LINES if line and not line.startswith("# "))
# A folder that holds one of these is an environment or a cache, whatever it is called.
_MARKS_OF_ENVIRONMENTS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")

# By the key of a folder, the patterns that hold everywhere below it.
Excludes = Mapping[str, Sequence[str]]


def is_environment(folder: Path) -> bool:
    return any(os.path.lexists(folder / mark) for mark in _MARKS_OF_ENVIRONMENTS)


def excluded_by(key: str, excludes: Excludes) -> str | None:
    """The folder whose patterns match this file or folder itself."""
    for folder, patterns in excludes.items():
        if patterns and is_within(key, [folder]) and is_excluded(PurePath(key).relative_to(folder), patterns):
            return folder
    return None


def patterns_over(key: str, excludes: Excludes) -> list[str]:
    """List the patterns of every folder that holds this file."""
    return [each for folder, patterns in excludes.items() if is_within(key, [folder]) for each in patterns]


def as_read_from(inner: PurePath, patterns: Sequence[str]) -> Iterator[str]:
    """Rewrite a folder's patterns for the folder at this path within it."""
    prefix = f"{inner.as_posix()}/"
    for pattern in patterns:
        path = pattern.removeprefix("./").lstrip("/")
        if "/" not in pattern.rstrip("/") or pattern.startswith("*"):
            yield pattern
        elif path.startswith(prefix) and path != prefix:
            yield f"/{path.removeprefix(prefix)}"


def is_excluded(relative: PurePath, patterns: Sequence[str]) -> bool:
    """Whether a pattern matches the name, or the path within the folder. With a leading /, only the path."""
    path = relative.as_posix()
    return any(
        fnmatch(path, each[1:])
        if each.startswith("/")
        else fnmatch(relative.name, each) or fnmatch(path, each)
        for pattern in patterns
        for each in _readings(pattern)
    )


def _readings(pattern: str) -> tuple[str, ...]:
    """List the ways to read a pattern: a leading **/ also stands for no folder at all."""
    pattern = pattern.rstrip("/").removeprefix("./")
    return (pattern, pattern[3:]) if pattern.startswith("**/") else (pattern,)
