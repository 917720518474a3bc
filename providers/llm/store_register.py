"""What the home has put into File Search. It outlasts the documents, so that their copies can be deleted."""

import sqlite3
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from ..sqlite import transaction

FILE = "file-search.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS stores (workspace TEXT PRIMARY KEY, name TEXT);
CREATE TABLE IF NOT EXISTS copies (name TEXT PRIMARY KEY, workspace TEXT, document TEXT, version TEXT);
"""


@dataclass(frozen=True)
class Copy:
    name: str  # Google's
    document: str
    version: str


@dataclass(frozen=True)
class StoreRegister:
    home: Path
    workspace: str

    def store(self) -> str | None:
        with self._transaction() as database:
            found = database.execute("SELECT name FROM stores WHERE workspace = ?", (self.workspace,))
            return next((name for (name,) in found), None)

    def add_store(self, name: str) -> None:
        with self._transaction() as database:
            database.execute("INSERT INTO stores VALUES (?, ?)", (self.workspace, name))

    def remove_store(self) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM stores WHERE workspace = ?", (self.workspace,))
            database.execute("DELETE FROM copies WHERE workspace = ?", (self.workspace,))

    def copies(self) -> list[Copy]:
        query = "SELECT name, document, version FROM copies WHERE workspace = ?"
        with self._transaction() as database:
            return [Copy(*row) for row in database.execute(query, (self.workspace,))]

    def add_copy(self, copy: Copy) -> None:
        row = (copy.name, self.workspace, copy.document, copy.version)
        with self._transaction() as database:
            database.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?)", row)

    def remove_copy(self, copy: Copy) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM copies WHERE name = ?", (copy.name,))

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.home / FILE, _SCHEMA)
