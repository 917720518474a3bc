"""Deletes what was stored and cached for documents that never reached the graph."""

import time
from collections.abc import Sequence
from pathlib import Path

import psutil

from ..core.settings import Settings
from ..graph.database import Graph
from .store import Store, Uncommitted

# Until then, the run can be resumed without computing or paying for anything twice.
SECONDS_KEPT = 7 * 24 * 3600


def forget_abandoned(graph: Graph, settings: Settings) -> None:
    """Of runs that nobody has resumed for a week, or whose file has gone since."""
    store = Store(settings.home, graph.workspace)
    _forget(graph, store, [each for each in store.uncommitted() if _is_abandoned(each)])


def forget_uncommitted(graph: Graph, settings: Settings, keys: Sequence[str]) -> None:
    """Of these files, and of the documents within them, as their job has ended."""
    store = Store(settings.home, graph.workspace)
    prefixes = tuple(f"{key}#" for key in keys)
    _forget(graph, store, [each for each in store.uncommitted() if f"{each.key}#".startswith(prefixes)])


def _is_abandoned(version: Uncommitted) -> bool:
    if time.time() - version.begun > SECONDS_KEPT:
        return True
    # A run that is still going will commit what it has read, even if the file is gone.
    return bool(version.file and not psutil.pid_exists(version.process) and not Path(version.file).exists())


def _forget(graph: Graph, store: Store, versions: list[Uncommitted]) -> None:
    if not versions:
        return
    rows = graph.read("documents/checksums", ids=[each.document for each in versions])
    committed = {row["id"]: row["sha256"] for row in rows}
    for each in versions:
        store.forget(each.document, keeping=committed.get(each.document, ""))
        store.settle(each.document, each.sha256)
