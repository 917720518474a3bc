"""Finds the documents in files and folders."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from ...core.errors import UsageError
from .contents import SUFFIXES, documents_in
from .source import Failure, Source

logger = logging.getLogger(__name__)
# Hidden files, the lock files of Office, and what tools and systems leave behind.
NEVER_DOCUMENTS = (".*", "~$*", "__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini")


def discover(paths: Sequence[str | Path], exclude: Sequence[str] = ()) -> Iterator[Source | Failure]:
    """In the order given, and sorted within a folder."""
    for given in paths:
        if given == "":  # as an unset variable gives, and Path would take it for the working folder
            raise UsageError("A source is empty. For the working folder, give a full stop.")
        path = Path(os.path.expanduser(given))  # noqa: PTH111 - Path's raises for a name like ~$lock.docx
        if path.is_dir():
            yield from _in_folder(path, exclude)
        elif not _matches(Path(path.name), exclude):
            yield from _in_file(path)


def _in_folder(folder: Path, exclude: Sequence[str]) -> Iterator[Source | Failure]:
    errors: list[OSError] = []
    files = list(_walk(folder, [*NEVER_DOCUMENTS, *exclude], errors))
    readable = [file for file in files if file.suffix.lower() in SUFFIXES]
    for error in errors:
        yield _failure(Path(error.filename), f"The folder cannot be opened: {error.strerror}.")
    if not readable and not errors:
        yield _failure(
            folder, f"The folder has no file to read. The types are {', '.join(sorted(SUFFIXES))}."
        )
    others = Counter(
        file.suffix.lower() or "no ending" for file in files if file.suffix.lower() not in SUFFIXES
    )
    if others:
        counts = ", ".join(f"{count} {suffix}" for suffix, count in others.most_common())
        logger.warning("Passed over in %s, as their types cannot be read: %s.", folder, counts)
    for file in readable:
        yield from _in_file(file)


def _walk(folder: Path, exclude: Sequence[str], errors: list[OSError]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        within = Path(parent).relative_to(folder)
        folders[:] = sorted(name for name in folders if not _matches(within / name, exclude))
        for link in (Path(parent, name) for name in folders if Path(parent, name).is_symlink()):
            logger.warning("Passed over %s, which links to another folder. Name it to have it read.", link)
        yield from (Path(parent, name) for name in sorted(files) if not _matches(within / name, exclude))


def _matches(relative: Path, patterns: Sequence[str]) -> bool:
    forms = (relative.name, relative.as_posix())
    return any(fnmatch(form, pattern.rstrip("/")) for pattern in patterns for form in forms)


def _in_file(path: Path) -> Iterator[Source | Failure]:
    if not path.is_file():
        yield _failure(
            path, "It is not a regular file." if path.exists() else "There is no such file or folder."
        )
    else:
        yield from documents_in(Source(_key(path), _storable(path.name), path.absolute()))


def _failure(path: Path, error: str) -> Failure:
    return Failure(_key(path), _storable(path.name or str(path)), error)


def _key(path: Path) -> str:
    return _storable(os.path.realpath(path))


def _storable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fsencode(name).decode(errors="backslashreplace")
