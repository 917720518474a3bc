"""The home's record of calls to providers, and of the workspaces that allow Gemini. It holds no text."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import sqlite
from ..prices import Usage

_FILE = "ledger.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS calls (
    at REAL, workspace TEXT, purpose TEXT, model TEXT, outcome TEXT,
    input_tokens INTEGER, output_tokens INTEGER, cost REAL
);
CREATE TABLE IF NOT EXISTS consents (workspace TEXT PRIMARY KEY, at REAL);
CREATE TABLE IF NOT EXISTS turns (model TEXT, at REAL);
CREATE TABLE IF NOT EXISTS pauses (model TEXT PRIMARY KEY, until REAL);
"""
# The table's second migration adds these. Only a panel's call has a provider.
_LATER_COLUMNS = (
    *("provider TEXT", "research TEXT", "member TEXT"),
    *("searches INTEGER", "unpriced_searches INTEGER", "seconds REAL"),
)
# A call keeps this outcome if its process dies. The vendor may have charged for it.
_BEGIN = """
INSERT INTO calls
    (at, workspace, purpose, model, outcome, input_tokens, output_tokens, provider, research, member)
VALUES (?, ?, ?, ?, 'UNFINISHED', 0, 0, ?, ?, ?)
"""
_END = """
UPDATE calls
SET outcome = :outcome, input_tokens = :input_tokens, output_tokens = :output_tokens, cost = :cost,
    searches = :searches, unpriced_searches = :unpriced_searches, seconds = round(:now - at, 3)
WHERE rowid = :row AND at = :at
"""
_SETTLE_EARLIER = """
UPDATE calls SET cost = 0 WHERE cost IS NULL AND rowid < :row
AND (research, model, purpose) = (SELECT research, model, purpose FROM calls WHERE rowid = :row)
"""
_TOTALS = """
SELECT purpose, model, count(*), sum(input_tokens), sum(output_tokens), round(sum(cost), 6), sum(cost IS NULL)
FROM calls WHERE workspace = coalesce(?, workspace) AND (cost IS NOT 0 OR input_tokens > 0)
GROUP BY purpose, model ORDER BY purpose, model
"""


@dataclass(frozen=True)
class Spending:
    purpose: str  # such as "extract", "judge" or "answer"
    model: str
    calls: int  # without those that were refused, which cost nothing
    input_tokens: int
    output_tokens: int  # thinking included
    cost: float | None  # in US dollars, of the calls that have a price
    unpriced_calls: int  # of a model without a known price, or without a reply


@dataclass(frozen=True)
class Ledger:
    home: Path
    workspace: str
    research: str | None = None  # the id of the one that its calls are for
    member: str | None = None  # the name of who asked for them

    @property
    def file(self) -> Path:
        return self.home / _FILE

    def begin(self, purpose: str, model: str, provider: str | None = None) -> "Entry":
        """Record a call before it goes out. `provider` is given for a panel's."""
        row = (
            time.time(),
            self.workspace,
            purpose,
            model,
            provider and str(provider),
            self.research,
            self.member,
        )
        with transaction(self.home) as database:
            return Entry(self.home, database.execute(_BEGIN, row).lastrowid, row[0])

    def totals(self) -> list[Spending]:
        with transaction(self.home) as database:
            return [Spending(*row) for row in database.execute(_TOTALS, (self.workspace,))]

    def forget_research(self) -> None:
        """Forget a deleted workspace's panels. What Gemini has cost stays, but not for whom."""
        with transaction(self.home) as database:
            ours = (self.workspace,)
            database.execute("DELETE FROM calls WHERE workspace = ? AND provider IS NOT NULL", ours)
            database.execute("UPDATE calls SET research = NULL, member = NULL WHERE workspace = ?", ours)

    def rename_member(self, name: str, to: str) -> None:
        with transaction(self.home) as database:
            database.execute(
                "UPDATE calls SET member = ? WHERE workspace = ? AND member = ?", (to, self.workspace, name)
            )

    def has_consent(self) -> bool:
        with transaction(self.home) as database:
            found = database.execute("SELECT 1 FROM consents WHERE workspace = ?", (self.workspace,))
            return found.fetchone() is not None

    def give_consent(self) -> None:
        with transaction(self.home) as database:
            database.execute("INSERT OR IGNORE INTO consents VALUES (?, ?)", (self.workspace, time.time()))

    def withdraw_consent(self) -> None:
        with transaction(self.home) as database:
            database.execute("DELETE FROM consents WHERE workspace = ?", (self.workspace,))


@dataclass(frozen=True)
class Entry:
    home: Path
    row: int | None
    at: float  # a row's number is given out again once its workspace has been deleted

    def end(self, outcome: str, usage: Usage, cost: float | None, unpriced_searches: int = 0) -> None:
        values = {"outcome": outcome, "cost": cost, "unpriced_searches": unpriced_searches, **vars(usage)}
        with transaction(self.home) as database:
            database.execute(_END, values | {"now": time.time(), "row": self.row, "at": self.at})

    def settle_earlier(self) -> None:
        """Price at zero the earlier calls whose result this one has fetched, as its cost covers them."""
        with transaction(self.home) as database:
            database.execute(_SETTLE_EARLIER, {"row": self.row})


def totals_of_home(home: Path) -> list[Spending]:
    """Total the spending of all workspaces together."""
    with transaction(home) as database:
        return [Spending(*row) for row in database.execute(_TOTALS, (None,))]


@contextmanager
def transaction(home: Path) -> Iterator[sqlite3.Connection]:
    """Open the ledger, one process at a time, so that what it has read still holds when it writes."""
    with sqlite.transaction(home / _FILE, _SCHEMA) as database:
        database.execute("BEGIN IMMEDIATE")
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'calls_by_research'").fetchone():
            for column in _LATER_COLUMNS:
                database.execute(f"ALTER TABLE calls ADD COLUMN {column}")
            database.execute("CREATE INDEX calls_by_research ON calls (research)")
        yield database
