"""The home's SQLite files, which all of its processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..core.errors import StorageError
from ..core.home import close_to_others

_COLUMNS = """
SELECT t.name, c.name, c.type, c.pk FROM main.sqlite_master AS t, pragma_table_info(t.name, 'main') AS c
WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid
"""


class Column(NamedTuple):
    type: str
    is_in_key: bool


Tables = dict[str, dict[str, Column]]  # by their names, quoted


@contextmanager
def transaction(file: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Open a transaction on a SQLite file. `schema` creates what is missing."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=120)) as database:
            close_to_others(file)  # before anything is written to a new one
            database.executescript(schema)
            with database:
                yield database
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
            raise StorageError.of(file, error) from error
        raise


def copy(file: Path, target: Path) -> None:
    """Copy a SQLite file as it stands between two transactions, without the bytes of deleted rows."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with transaction(file, "") as database:
        database.execute("VACUUM INTO ?", (str(target),))


def merge(file: Path, target: Path) -> None:
    """Add the rows that `target` lacks, with their tables and columns. Its own rows stay as they are."""
    with transaction(file, "") as source:
        definitions = source.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL").fetchall()
        tables = _columns(source)
    with transaction(target, "") as database:
        database.execute("ATTACH ? AS other", (str(file),))
        database.execute("BEGIN IMMEDIATE")
        _widen(database, tables)
        defined = {name for (name,) in database.execute("SELECT name FROM main.sqlite_master")}
        for name, definition in definitions:
            if name not in defined:
                database.execute(definition)
        for table, columns in tables.items():
            listed = ", ".join(columns)
            # A log has no key. Its row is known by its time, as the rest may have been changed since.
            lacking = f"WHERE at NOT IN (SELECT at FROM main.{table})" if _is_log(columns) else ""
            rows = f"SELECT {listed} FROM other.{table} {lacking}"
            database.execute(f"INSERT OR IGNORE INTO main.{table} ({listed}) {rows}")


def workspaces_in(file: Path) -> set[str]:
    with transaction(file, "") as database:
        queries = [f"SELECT DISTINCT workspace FROM {table}" for table in _tables_by_workspace(database)]
        return {name for query in queries for (name,) in database.execute(query)}


def delete_workspaces(file: Path, workspaces: set[str]) -> None:
    with transaction(file, "") as database:
        for table in _tables_by_workspace(database):
            database.executemany(f"DELETE FROM {table} WHERE workspace = ?", [(name,) for name in workspaces])
        database.commit()
        database.execute("VACUUM")


def _tables_by_workspace(database: sqlite3.Connection) -> list[str]:
    return [table for table, columns in _columns(database).items() if _quoted("workspace") in columns]


def _widen(database: sqlite3.Connection, wanted: Tables) -> None:
    for table, own in _columns(database).items():
        for name, column in wanted.get(table, {}).items():
            if name not in own:
                database.execute(f"ALTER TABLE main.{table} ADD COLUMN {name} {column.type}")


def _is_log(columns: dict[str, Column]) -> bool:
    return _quoted("at") in columns and not any(each.is_in_key for each in columns.values())


def _columns(database: sqlite3.Connection) -> Tables:
    tables: Tables = {}
    for table, name, type, place_in_key in database.execute(_COLUMNS):
        tables.setdefault(_quoted(table), {})[_quoted(name)] = Column(type, bool(place_in_key))
    return tables


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
