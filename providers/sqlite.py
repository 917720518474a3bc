"""The home's SQLite files, which all of its processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_COLUMNS = """
SELECT t.name, c.name, c.pk FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid
"""


@contextmanager
def transaction(file: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """`schema` creates what is missing."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(file, timeout=120)) as database:
        database.executescript(schema)
        with database:
            yield database


def copy(file: Path, target: Path) -> None:
    """As it stands between two transactions, and without the bytes of deleted rows."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with transaction(file, "") as database:
        database.execute("VACUUM INTO ?", (str(target),))


def merge(file: Path, target: Path) -> None:
    """Add the rows that `target` lacks, and the tables. Where a key is in both, its own row stays."""
    with transaction(file, "") as source:
        definitions = source.execute("SELECT name, sql FROM sqlite_schema WHERE sql NOTNULL").fetchall()
        tables = _columns(source)
    with transaction(target, "") as database:
        database.execute("ATTACH ? AS other", (str(file),))
        database.execute("BEGIN IMMEDIATE")
        defined = {name for (name,) in database.execute("SELECT name FROM main.sqlite_schema")}
        for name, definition in definitions:
            if name not in defined:
                database.execute(definition)
        for table, columns in tables.items():
            listed, has_key = ", ".join(columns), any(columns.values())
            lacking = "" if has_key else f"EXCEPT SELECT {listed} FROM main.{table}"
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


def _columns(database: sqlite3.Connection) -> dict[str, dict[str, bool]]:
    """For each table and column, quoted, whether it is part of the primary key."""
    tables: dict[str, dict[str, bool]] = {}
    for table, column, place_in_key in database.execute(_COLUMNS):
        tables.setdefault(_quoted(table), {})[_quoted(column)] = bool(place_in_key)
    return tables


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
