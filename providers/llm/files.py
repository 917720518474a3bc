"""PDFs at Google's Files API. Each is uploaded once, and again when Google has deleted it, after two days."""

import sqlite3
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from ...core.ids import make_id
from ...core.settings import Settings
from ..sqlite import transaction
from .access import Access
from .failures import CallError
from .retries import retried

LARGEST_PDF = 50_000_000
MOST_PAGES = 1000
SECONDS_KEPT = 48 * 3600
# A file that has less time left could expire during a research.
SECONDS_TO_SPARE = 3600
SECONDS_TO_PROCESS = 300
SECONDS_BETWEEN_POLLS = 1.0
_SCHEMA = "CREATE TABLE IF NOT EXISTS files (key TEXT PRIMARY KEY, uri TEXT, expires REAL);"


@dataclass(frozen=True)
class Uploads:
    settings: Settings

    def uri(self, file: Path, sha256: str, again: bool = False) -> str:
        assert self.settings.gemini_api_key
        key = make_id(self.settings.gemini_api_key.get_secret_value(), sha256)  # no other key can read it
        with self._transaction() as database:
            database.execute("DELETE FROM files WHERE expires < ?", (time.time() + SECONDS_TO_SPARE,))
            known = database.execute("SELECT uri FROM files WHERE key = ?", (key,)).fetchone()
        if known and not again:
            return known[0]
        uri, expires = retried(lambda: self._upload(file))
        with self._transaction() as database:
            database.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", (key, uri, expires))
        return uri

    def _upload(self, file: Path) -> tuple[str, float]:
        from .adapters.google import connected

        access, deadline = Access.usual(self.settings, "Files API"), time.monotonic() + SECONDS_TO_PROCESS
        with connected(access) as client, file.open("rb") as content:
            uploaded = client.files.upload(file=content, config={"mime_type": "application/pdf"})
            while uploaded.state == "PROCESSING" and uploaded.name and time.monotonic() < deadline:
                time.sleep(SECONDS_BETWEEN_POLLS)
                uploaded = client.files.get(name=uploaded.name)
        if uploaded.state != "ACTIVE" or not uploaded.uri:
            raise CallError("Google could not process the PDF.")
        expiry = uploaded.expiration_time
        return uploaded.uri, expiry.timestamp() if expiry else time.time() + SECONDS_KEPT

    def _transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.settings.home / "uploads.sqlite", _SCHEMA)
