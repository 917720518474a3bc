"""Model output, cached by content in the home's SQLite file.

Output can give away the text that it came from, so each entry records the documents that own it,
and goes with the last of them. What came from several documents at once is owned by them jointly,
and goes with the first.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import astuple, dataclass
from pathlib import Path

from ..core.batches import batched
from ..core.ids import make_id
from .sqlite import transaction

_SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS outputs (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS owners (
    workspace TEXT, document TEXT, version TEXT, key TEXT,
    PRIMARY KEY (workspace, document, version, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS owners_by_key ON owners (key);
CREATE TRIGGER IF NOT EXISTS go_with_last_owner AFTER DELETE ON owners
WHEN NOT EXISTS (SELECT 1 FROM owners WHERE key = OLD.key)
BEGIN DELETE FROM outputs WHERE key = OLD.key; END;
CREATE TABLE IF NOT EXISTS joint_owners (
    workspace TEXT, document TEXT, version TEXT, key TEXT, party TEXT,
    PRIMARY KEY (workspace, document, version, key, party)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS joint_owners_by_key ON joint_owners (key, party);
"""
_EVERY = "*"
_PARTIES_OF = "SELECT DISTINCT key, party FROM joint_owners WHERE workspace = ?"
_OF_DOCUMENTS = "workspace = :workspace AND document IN (SELECT value FROM json_each(:documents))"
_OWNED = f"""
SELECT * FROM outputs WHERE key IN (
    SELECT key FROM owners WHERE {_OF_DOCUMENTS} UNION SELECT key FROM joint_owners WHERE {_OF_DOCUMENTS}
)
"""
_DROP_UNOWNED = (
    "DELETE FROM outputs WHERE key NOT IN (SELECT key FROM owners UNION SELECT key FROM joint_owners)"
)
# Stored this many at a time, so that a run stopped in a long document keeps most of its work.
_CHUNK = 64


@dataclass(frozen=True)
class Owner:
    workspace: str
    document: str
    version: str  # the SHA-256 of the document's bytes

    @classmethod
    def every(cls, workspace: str) -> "Owner":
        """A joint owner whose entry goes when any document of the workspace is removed or replaced."""
        return cls(workspace, _EVERY, _EVERY)


@dataclass(frozen=True)
class ModelCache:
    """Model output, by its input. Without an owner it stores nothing, as nothing would remove the entry."""

    home: Path
    owner: Owner | None = None

    @property
    def file(self) -> Path:
        return self.home / "model-cache.sqlite"

    def outputs(
        self, model: str, inputs: Sequence[str], compute: Callable[[list[str]], list[bytes]]
    ) -> list[bytes]:
        """Give one output for each input. `compute` is called only for those not seen before."""
        results: list[bytes] = []
        for chunk in batched(inputs, _CHUNK):
            keys = {text: make_id(model, hashlib.sha256(text.encode()).hexdigest()) for text in chunk}
            known = self._read(keys)
            missing = [text for text in keys if text not in known]
            if missing:
                known.update(zip(missing, compute(missing), strict=True))
            self._store({keys[text]: output for text, output in known.items()})
            results += [known[text] for text in chunk]
        return results

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The entries that exist."""
        return self._read({key: key for key in keys})

    def put(self, outputs: dict[str, bytes]) -> None:
        self._store(outputs)

    def put_jointly(self, entries: Iterable[tuple[str, bytes, Sequence[Owner]]]) -> None:
        """Store entries that last while all of their owners do, or all of another party with the same key."""
        with self._transaction() as database:
            for key, output, owners in entries:
                party = make_id(*sorted(make_id(*astuple(owner)) for owner in owners))
                ownerships = [(*astuple(owner), key, party) for owner in owners]
                database.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", (key, output))
                database.executemany("INSERT OR IGNORE INTO joint_owners VALUES (?, ?, ?, ?, ?)", ownerships)

    def release(self, workspace: str, document: str, keeping: str = "") -> None:
        """Give up what a document owns, but for one version of it."""
        with self._transaction() as database:
            database.execute(
                "DELETE FROM owners WHERE workspace = ? AND document = ? AND version != ?",
                (workspace, document, keeping),
            )
            query = f"{_PARTIES_OF} AND document IN (?, ?) AND version != ?"
            _dissolve(database, database.execute(query, (workspace, document, _EVERY, keeping)).fetchall())

    def release_workspace(self, workspace: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM owners WHERE workspace = ?", (workspace,))
            _dissolve(database, database.execute(_PARTIES_OF, (workspace,)).fetchall())

    def lend(self, workspace: str, documents: Sequence[str], other: "ModelCache") -> None:
        """Copy the output that these documents own, or have a share in. It has no owner there."""
        owners = {"workspace": workspace, "documents": json.dumps([*documents, _EVERY])}
        with self._transaction() as source, other._transaction() as target:
            target.executemany("INSERT OR IGNORE INTO outputs VALUES (?, ?)", source.execute(_OWNED, owners))

    def drop_unowned(self) -> None:
        with self._transaction() as database:
            database.execute(_DROP_UNOWNED)

    def _read(self, keys: dict[str, str]) -> dict[str, bytes]:
        with self._transaction() as database:
            rows = {
                text: database.execute("SELECT value FROM outputs WHERE key = ?", (key,)).fetchone()
                for text, key in keys.items()
            }
        return {text: row[0] for text, row in rows.items() if row}

    def _store(self, outputs: dict[str, bytes]) -> None:
        if self.owner is None:
            return
        ownerships = [(*astuple(self.owner), key) for key in outputs]
        with self._transaction() as database:
            database.executemany("INSERT OR IGNORE INTO outputs VALUES (?, ?)", outputs.items())
            database.executemany("INSERT OR IGNORE INTO owners VALUES (?, ?, ?, ?)", ownerships)

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.file, _SCHEMA)


def _dissolve(database: sqlite3.Connection, parties: list[tuple[str, str]]) -> None:
    database.executemany("DELETE FROM joint_owners WHERE key = ? AND party = ?", parties)
    database.executemany(
        "DELETE FROM outputs WHERE key = :key AND NOT EXISTS (SELECT 1 FROM joint_owners WHERE key = :key)",
        [{"key": key} for key, _ in parties],
    )
