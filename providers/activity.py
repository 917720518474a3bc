"""A workspace's record of what people searched for and asked, and which documents served them.

It is a file in the home, so that reading writes nothing to the graph, and no member's Cypher can see it.
"""

import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..core.ids import workspace_id
from ..core.text import shortened
from .sqlite import transaction

DAYS_KEPT = 400
SECONDS_A_DAY = 86_400
LONGEST_TEXT = 300
_SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS queries (at REAL, kind TEXT, text TEXT, answered INTEGER, documents TEXT);
CREATE INDEX IF NOT EXISTS queries_by_time ON queries (at);
"""
# Beside a max(), SQLite takes the plain columns from that row: here, the last time that it was asked.
_QUERIES = """
SELECT text, times FROM (
    SELECT text, answered, count(*) AS times, max(at) AS last FROM queries
    WHERE at >= :since AND text IS NOT NULL GROUP BY lower(text)
) WHERE NOT (:unanswered AND answered) ORDER BY times DESC, last DESC LIMIT :limit
"""
_USES = "SELECT value, count(*) FROM queries, json_each(documents) WHERE at >= ? GROUP BY value"
_TEXTS = "SELECT DISTINCT text, value FROM queries LEFT JOIN json_each(documents) WHERE text IS NOT NULL"
_FORGET = "UPDATE queries SET text = NULL WHERE text IN (SELECT value FROM json_each(?))"
_FOLLOW_MOVES = """
UPDATE queries SET documents = (
    SELECT json_group_array(coalesce(moved.value, shown.value))
    FROM json_each(documents) AS shown LEFT JOIN json_each(:moves) AS moved ON moved.key = shown.value
)
WHERE EXISTS (SELECT 1 FROM json_each(documents) WHERE value IN (SELECT key FROM json_each(:moves)))
"""


@dataclass(frozen=True)
class Query:
    text: str
    times: int


@dataclass(frozen=True)
class ActivityLog:
    """A workspace's record of searches and questions. `since` is in seconds from 1970."""

    home: Path
    workspace: str

    def record(self, kind: Literal["search", "ask"], text: str, documents: Iterable[str]) -> None:
        """Record a query, with the ids of the documents that it showed. Without any, it went unanswered."""
        used, now = sorted(set(documents)), time.time()
        row = (now, kind, shortened(text, LONGEST_TEXT), bool(used), json.dumps(used))
        with self._transaction() as database:
            database.execute("INSERT INTO queries VALUES (?, ?, ?, ?, ?)", row)
            database.execute("DELETE FROM queries WHERE at < ?", (now - DAYS_KEPT * SECONDS_A_DAY,))

    def commonest(self, since: float, limit: int) -> list[Query]:
        return self._queries(since=since, limit=limit, unanswered=False)

    def unanswered(self, since: float, limit: int) -> list[Query]:
        return self._queries(since=since, limit=limit, unanswered=True)

    def uses(self, since: float) -> dict[str, int]:
        """Count, for each document's id, the searches and answers that showed it."""
        with self._transaction() as database:
            return dict(database.execute(_USES, (since,)))

    def texts(self) -> dict[str, set[str | None]]:
        """List each query, with the ids of the documents that it has shown."""
        shown = defaultdict(set)
        if self._file.exists():
            with self._transaction() as database:
                for text, document in database.execute(_TEXTS):
                    shown[text].add(document)
        return shown

    def forget(self, texts: Collection[str]) -> None:
        """Delete the words of these queries. They still count as uses of their documents."""
        if texts:
            with self._transaction() as database:
                database.execute(_FORGET, (json.dumps(list(texts)),))

    def follow_moves(self, moves: Mapping[str, str | None]) -> None:
        """Change the ids that moved documents had to their new ones."""
        if moves and self._file.exists():
            with self._transaction() as database:
                database.execute(_FOLLOW_MOVES, {"moves": json.dumps(moves)})

    def forget_all(self) -> None:
        self._file.unlink(missing_ok=True)

    def _queries(self, **parameters: float) -> list[Query]:
        with self._transaction() as database:
            return [Query(*row) for row in database.execute(_QUERIES, parameters)]

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self._file, _SCHEMA)

    @property
    def _file(self) -> Path:
        return self.home / "activity" / f"{workspace_id(self.workspace)}.sqlite"
