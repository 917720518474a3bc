"""Finds the documents in files and folders."""

import logging
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...core.errors import UsageError
from .contents import SUFFIXES, documents_in
from .exclusion import NEVER_DOCUMENTS, is_excluded
from .source import Failure, Found, Source

logger = logging.getLogger(__name__)


def discover(paths: Sequence[str | Path], exclude: Sequence[str] = ()) -> list[Source | Failure]:
    """In the order given, and sorted within a folder."""
    return [each for path in paths for each in search(path, exclude).documents]


def search(given: str | Path, exclude: Sequence[str]) -> Found:
    if given == "":  # as an unset variable gives, and Path would take it for the working folder
        raise UsageError("A source is empty. For the working folder, give a full stop.")
    path = Path(os.path.expanduser(given))  # noqa: PTH111 - Path's raises for a name like ~$lock.docx
    if path.is_dir():
        return _in_folder(path, exclude)
    return Found([] if is_excluded(Path(path.name), exclude) else list(_in_file(path)))


def _in_folder(folder: Path, exclude: Sequence[str]) -> Found:
    found = Found(folders=[key_of(folder)])
    errors: list[OSError] = []
    for file in walk(folder, [*NEVER_DOCUMENTS, *exclude], errors, on_link=_warn_of_link):
        if file.suffix.lower() in SUFFIXES:
            found.documents += _in_file(file)
        else:
            found.unsupported.append(_storable(str(file.absolute())))
    for error in errors:
        found.documents.append(
            _failure(Path(error.filename), f"The folder cannot be opened: {error.strerror}.")
        )
    if not found.documents:
        found.documents.append(_failure(folder, "The folder has no file to read.", is_absent=True))
    return found


def walk(
    folder: Path,
    exclude: Sequence[str],
    errors: list[OSError],
    on_link: Callable[[Path], None] = lambda link: None,
) -> Iterator[Path]:
    """Links to other folders are not followed."""
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        within = Path(parent).relative_to(folder)
        folders[:] = sorted(name for name in folders if not is_excluded(within / name, exclude))
        for link in (Path(parent, name) for name in folders if Path(parent, name).is_symlink()):
            on_link(link)
        yield from (Path(parent, name) for name in sorted(files) if not is_excluded(within / name, exclude))


def _warn_of_link(link: Path) -> None:
    logger.warning("Passed over %s, which links to another folder. Name it to have it read.", link)


def _in_file(path: Path) -> Iterator[Source | Failure]:
    try:
        is_regular = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        yield _failure(path, "There is no such file or folder.", is_absent=True)
    except OSError as error:
        yield _failure(path, f"It cannot be opened: {error.strerror}.")
    else:
        file = Source(key_of(path), _storable(path.name), path.absolute())
        yield from documents_in(file) if is_regular else [_failure(path, "It is not a regular file.")]


def _failure(path: Path, error: str, is_absent: bool = False) -> Failure:
    return Failure(key_of(path), _storable(path.name or str(path)), error, is_absent=is_absent)


def key_of(path: Path) -> str:
    return _storable(os.path.realpath(path))


def path_of(key: str) -> Path:
    """The reverse of `key_of`."""
    if "\\x" not in key or os.path.lexists(key):
        return Path(key)
    raw = re.sub(rb"\\x([89a-f][0-9a-f])", lambda match: bytes([int(match[1], 16)]), key.encode())
    return Path(os.fsdecode(raw))


def is_gone(key: str) -> bool:
    """A file that cannot be looked at just now is not, and neither is a key that is no path."""
    path = path_of(key)
    try:
        return path.is_absolute() and stat.S_ISDIR(path.stat().st_mode)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)


def _storable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fsencode(name).decode(errors="backslashreplace")
