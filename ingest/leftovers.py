"""Mends the stored files after an ingest that was stopped, or that a removal has crossed."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ..core.documents import ReadDocument
from ..core.errors import UnreadableError
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.database import Graph
from .sources.source import Source, checksum
from .store import Store, Uncommitted

# Until then, the run can be resumed without computing or paying for anything twice.
SECONDS_KEPT = 7 * 24 * 3600


def forget_abandoned(graph: Graph, settings: Settings) -> None:
    """Delete the leftovers of runs that are a week old, whose file has gone, or that ended on a commit."""
    store = Store(settings.home, graph.workspace)
    versions = store.uncommitted()
    committed = _committed(graph, versions)
    ended = [each for each in versions if committed.get(each.document) == each.sha256 or _is_abandoned(each)]
    forget_versions(graph, store, ended)


def forget_uncommitted(graph: Graph, settings: Settings, keys: Sequence[str]) -> None:
    """Delete the leftovers of these files, and of the documents within them, as their job has ended."""
    store = Store(settings.home, graph.workspace)
    prefixes = tuple(f"{key}#" for key in keys)
    forget_versions(
        graph, store, [each for each in store.uncommitted() if f"{each.key}#".startswith(prefixes)]
    )


def restore_removed(store: Store, documents: Sequence[ReadDocument], sources: Sequence[Source]) -> None:
    """Store again the files of a document that was removed between its reading and its commit."""
    for document in documents:
        id = document_id(store.workspace, document.key)
        if not store.has(id, document.sha256):
            store.begin(id, document.sha256, document.key, None)
            store.keep_extraction(id, document.sha256, document.extraction)
            with suppress(UnreadableError):
                content = next(each for each in sources if each.key == document.key).content()
                if checksum(content) == document.sha256:  # else the next ingest replaces this version
                    store.keep(id, document.sha256, content, document.extraction)


def _is_abandoned(version: Uncommitted) -> bool:
    if time.time() - version.begun > SECONDS_KEPT:
        return True
    # A run that is still going will commit what it has read, even if the file is gone.
    return bool(version.file and not psutil.pid_exists(version.process) and not Path(version.file).exists())


def forget_versions(graph: Graph, store: Store, versions: list[Uncommitted]) -> None:
    """Delete all that is kept of these versions, unless the graph holds them."""
    committed = _committed(graph, versions)
    for each in versions:
        store.forget(each.document, keeping=committed.get(each.document, ""))
        store.settle(each.document, each.sha256)


def _committed(graph: Graph, versions: list[Uncommitted]) -> dict[str, str]:
    rows = graph.read("documents/checksums", ids=[each.document for each in versions]) if versions else []
    return {row["id"]: row["sha256"] for row in rows}
