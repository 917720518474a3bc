"""From sources to the graph: plan, read on all cores, commit in groups, cross-reference."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from ..core import progress
from ..core.documents import ReadDocument
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.crossref.pending import cross_reference
from ..graph.database import Graph
from ..graph.documents.catalogue import stored_versions
from ..graph.documents.writing import save
from ..graph.workspaces import require_embedding_model
from .jobs import prepare
from .models import fetch_for_ingestion
from .plan import Plan, make_plan
from .pool import run_all
from .removal import remove_documents
from .sources.files import discover
from .sources.source import Failure
from .store import Store

# Small documents share a transaction, which is several times as fast as one each.
PASSAGES_A_TRANSACTION = 200
SECONDS_BETWEEN_TRANSACTIONS = 5

Status = Literal["added", "updated", "unchanged", "removed", "failed"]


@dataclass(frozen=True)
class Outcome:
    name: str
    key: str
    status: Status
    error: str | None = None
    warnings: tuple[str, ...] = ()
    moved_from: str | None = None


@dataclass(frozen=True)
class IngestOptions:
    exclude: Sequence[str] = ()
    force: bool = False
    dry_run: bool = False
    password: str | None = None


def ingest(
    graph: Graph, settings: Settings, paths: Sequence[str | Path], options: IngestOptions
) -> Iterator[Outcome]:
    """Yields each document's outcome once it is committed."""
    require_embedding_model(graph, settings.embedding_model)
    plan = make_plan(discover(paths, options.exclude), stored_versions(graph), settings, options.force)
    yield from (_failed(failure) for failure in plan.failures)
    yield from (Outcome(source.name, source.key, "unchanged") for source in plan.unchanged)
    if options.dry_run:
        yield from (Outcome(source.name, source.key, _status(plan, source.key)) for source in plan.to_read)
    else:
        yield from _read_and_commit(graph, settings, plan, options.password)
        remove_documents(graph, settings, plan.dropped_records)
        cross_reference(graph, settings)
    yield from (Outcome(record.name, record.key, "removed") for record in plan.dropped_records)


def _read_and_commit(graph: Graph, settings: Settings, plan: Plan, password: str | None) -> Iterator[Outcome]:
    if not plan.to_read:
        return
    fetch_for_ingestion(settings)
    job = partial(prepare, settings=settings, password=password)
    group: list[ReadDocument] = []
    last_commit = time.monotonic()
    with progress.task("Reading documents", len(plan.to_read)) as task:
        for result in run_all(job, plan.to_read, settings.workers):
            task.advance()
            if isinstance(result, Failure):
                yield _failed(result)
                continue
            group.append(result)
            is_full = sum(len(each.embeddings) for each in group) >= PASSAGES_A_TRANSACTION
            if is_full or time.monotonic() - last_commit > SECONDS_BETWEEN_TRANSACTIONS:
                yield from _commit(graph, settings, plan, group)
                group, last_commit = [], time.monotonic()
        if group:
            yield from _commit(graph, settings, plan, group)


def _commit(graph: Graph, settings: Settings, plan: Plan, group: list[ReadDocument]) -> list[Outcome]:
    moved = {each.key: old for each in group if (old := plan.take_former_place(each.key, each.sha256))}
    moved_from = {key: old.key for key, old in moved.items()}
    save(graph, group, moved_from)
    store = Store(settings.home, graph.workspace)
    for old in moved.values():
        store.forget(old.id)
    for each in group:
        if each.key in plan.stored:
            store.forget(document_id(graph.workspace, each.key), keeping=each.sha256)
    return [
        Outcome(
            each.name,
            each.key,
            "updated" if each.key in moved else _status(plan, each.key),
            warnings=each.extraction.warnings,
            moved_from=moved_from.get(each.key),
        )
        for each in group
    ]


def _status(plan: Plan, key: str) -> Status:
    return "updated" if key in plan.stored else "added"


def _failed(failure: Failure) -> Outcome:
    return Outcome(failure.name, failure.key, "failed", failure.error)
