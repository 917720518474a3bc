"""The documents that one file holds, wherever the file came from."""

from collections.abc import Iterator
from pathlib import PurePath

from ...extraction import readers
from . import mail, records
from .source import Failure, Source

SUFFIXES = readers.SUFFIXES | records.SUFFIXES | mail.MAILBOXES


def documents_in(file: Source) -> Iterator[Source | Failure]:
    if PurePath(file.name).suffix.lower() in records.SUFFIXES:
        yield from records.records(file)
    else:
        yield file
