"""Which files in a folder are left out."""

from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePath

_LINES = (Path(__file__).parent / "never_documents.txt").read_text(encoding="utf-8").splitlines()
NEVER_DOCUMENTS = tuple(line for line in _LINES if line and not line.startswith("# "))


def is_excluded(relative: PurePath, patterns: Sequence[str]) -> bool:
    """A pattern may match the name, or the path within the folder. With a leading /, only the path."""
    path = relative.as_posix()
    return any(
        fnmatch(path, each[1:])
        if each.startswith("/")
        else fnmatch(relative.name, each) or fnmatch(path, each)
        for pattern in patterns
        for each in _readings(pattern)
    )


def _readings(pattern: str) -> tuple[str, ...]:
    """A leading **/ also stands for no folder at all."""
    pattern = pattern.rstrip("/").removeprefix("./")
    return (pattern, pattern[3:]) if pattern.startswith("**/") else (pattern,)
