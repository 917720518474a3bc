"""One data set, and the command that is scored on it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Figures = dict[str, float]
# The corpora that would take hours with the tagger.
LARGE_SETS = ("qa-", "chat-", "written-", "docs-peps")


@dataclass(frozen=True)
class Run:
    folder: Path
    limit: int | None
    mode: str
    fresh: bool
    misses: bool

    @property
    def workspace(self) -> str:
        return f"{self.folder.parent.name}-{self.folder.name}"

    def all_rows(self, name: str) -> list[Row]:
        return _parse((self.folder / name).read_text(encoding="utf-8"))

    def rows(self, name: str) -> list[Row]:
        return self.all_rows(name)[: self.limit]

    def file_of(self, rows: list[Row], name: str = "documents.jsonl") -> Path:
        """A document is known by its path, so that is the same on every run."""
        path = Path(tempfile.gettempdir(), "evigraph-score", self.workspace, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    def call(self, *arguments: object, may_fail: bool = False) -> list[Row]:
        extractor = {"EVIGRAPH_EXTRACTOR": "fast"} if self.folder.name.startswith(LARGE_SETS) else {}
        done = subprocess.run(
            [Path(sys.executable).with_name("evigraph"), *map(str, arguments), "--json"],
            env={**extractor, **os.environ, "EVIGRAPH_WORKSPACE": self.workspace},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode and not may_fail:
            sys.exit(f"evigraph {arguments[0]} ended with status {done.returncode}: {done.stderr[-600:]}")
        return _parse(done.stdout)

    def batch(self, *arguments: object, rows: list[Row]) -> list[Row]:
        return self.call(*arguments, "--batch", self.file_of(rows, "batch.jsonl"))

    def ingest(self, path: Path) -> Figures:
        start = time.monotonic()
        self.call("ingest", path, *(["--force"] if self.fresh else []))
        return {"ingest_seconds": round(time.monotonic() - start, 1)}

    def extract(self, gold: list[Row]) -> list[tuple[Row, Row]]:
        """Each gold row, with what was extracted from its file."""
        extracted = self.call("extract", *(self.folder / row["file"] for row in gold))
        return list(zip(gold, extracted, strict=True))

    def search(self, questions: list[Row], k: int) -> list[tuple[Row, list[Row]]]:
        """Each question, with its hits."""
        queries = [{"query": row["question"]} for row in questions]
        replies = self.batch("search", "-k", k, "--mode", self.mode, rows=queries)
        return [(row, reply["hits"]) for row, reply in zip(questions, replies, strict=True)]

    def ask(self, questions: list[Row]) -> list[tuple[Row, Row]]:
        """Each question, with its answer."""
        replies = self.batch("ask", rows=[{"question": row["question"]} for row in questions])
        return list(zip(questions, replies, strict=True))

    def miss(self, *what: object) -> None:
        if self.misses:
            print("miss:", *what)


def _parse(text: str) -> list[Row]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]
