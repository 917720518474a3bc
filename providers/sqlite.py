"""The home's SQLite files, which all of its processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..core.errors import StorageError


@contextmanager
def transaction(file: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """`schema` creates what is missing."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=120)) as database:
            database.executescript(schema)
            with database:
                yield database
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
            raise StorageError.of(file, error) from error
        raise
