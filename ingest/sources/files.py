"""Finds the documents in files and folders."""

import logging
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...core.errors import UsageError
from ...core.keys import key_of, path_of, storable, unambiguous
from ...extraction import readers
from .contents import SUFFIXES, documents_in
from .exclusion import NEVER_DOCUMENTS, Excludes, excluded_by, is_environment, is_excluded
from .source import Failure, Found, Source

logger = logging.getLogger(__name__)


def discover(paths: Sequence[str | Path]) -> list[Source | Failure]:
    """Find the documents at these paths: in the order given, and sorted within a folder."""
    return [each for path in paths for each in search(path, (), {}).documents]


def search(given: str | Path, exclude: Sequence[str], kept: Excludes) -> Found:
    """Find the documents at a path. `exclude` holds on top of the excludes that folders have `kept`."""
    if given == "":  # as an unset variable gives, and Path would take it for the working folder
        raise UsageError("A source is empty. For the working folder, give a full stop.")
    path = Path(os.path.expanduser(given))  # noqa: PTH111 - Path's raises for a name like ~$lock.docx
    if path.is_dir():
        key = key_of(path)
        return _in_folder(key, {**kept, key: [*kept.get(key, ()), *exclude]})
    return Found([] if is_excluded(Path(path.name), exclude) else list(_in_file(path)))


def _in_folder(folder: str, excludes: Excludes) -> Found:
    found = Found(folders=[folder])
    errors: list[OSError] = []
    for file in walk(folder, excludes, errors, on_link=_warn_of_link):
        if _is_to_be_read(file):
            found.documents += _in_file(file)
        else:
            found.unsupported.append(storable(str(file)))
    for error in errors:
        found.documents.append(
            _failure(Path(error.filename), f"The folder cannot be opened: {error.strerror}.")
        )
    if not found.documents:
        found.documents.append(_failure(path_of(folder), "The folder has no file to read.", is_absent=True))
    return found


def _is_to_be_read(file: Path) -> bool:
    try:
        return file.suffix.lower() in SUFFIXES or readers.is_export(file)
    except OSError:
        return True  # so it fails with the cause, and is not taken for gone


def walk(
    folder: str,
    excludes: Excludes,
    errors: list[OSError],
    on_link: Callable[[Path], None] = lambda link: None,
) -> Iterator[Path]:
    """The files below the folder with this key. No link is followed, as it may lead to what was not meant."""

    def is_wanted(path: Path) -> bool:
        key = unambiguous(storable(str(path)))
        if is_excluded(Path(path.name), NEVER_DOCUMENTS) or excluded_by(key, excludes):
            return False
        if os.path.islink(path):  # noqa: PTH114 - never raises
            on_link(path)
            return False
        return True

    for parent, folders, files in os.walk(path_of(folder), onerror=errors.append):
        below = (Path(parent, name) for name in sorted(folders))
        folders[:] = [each.name for each in below if is_wanted(each) and not is_environment(each)]
        yield from filter(is_wanted, (Path(parent, name) for name in sorted(files)))


def _warn_of_link(link: Path) -> None:
    logger.warning("Passed over %s, which is a link. Name it to have it read.", storable(str(link)))


def _in_file(path: Path) -> Iterator[Source | Failure]:
    try:
        is_regular = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        yield _failure(path, "There is no such file or folder.", is_absent=True)
    except OSError as error:
        yield _failure(path, f"It cannot be opened: {error.strerror}.")
    else:
        file = Source(key_of(path), storable(path.name), path.absolute())
        yield from documents_in(file) if is_regular else [_failure(path, "It is not a regular file.")]


def _failure(path: Path, error: str, is_absent: bool = False) -> Failure:
    return Failure(key_of(path), storable(path.name or str(path)), error, is_absent=is_absent)


def is_path(key: str) -> bool:
    """Whether it is the key of something on this machine, and not of an upload or a download."""
    return os.path.isabs(key)  # noqa: PTH117 - many times as fast


def is_gone(key: str) -> bool:
    """Whether no file has this key any more. A file that cannot be looked at just now may still have it."""
    if not is_path(key):
        return False
    try:
        return stat.S_ISDIR(path_of(key).stat().st_mode) or now_at(key) != key
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)


def now_at(key: str) -> str:
    """The key that the same path gives today. It differs if a link was left in the place of what moved."""
    return key_of(path_of(key)) if is_path(key) else key
