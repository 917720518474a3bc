"""From sources to the graph: plan, read on all cores, commit in groups, cross-reference."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ..core import progress
from ..core.documents import ReadDocument
from ..core.errors import UnreadableError
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.crossref.pending import cross_reference
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, stored_versions
from ..graph.documents.writing import save
from ..graph.workspaces import require_embedding_model
from ..providers.gemini.client import Gemini, is_allowed
from .consent import estimate, require_consent
from .enrichment import enriched
from .jobs import prepare
from .leftovers import forget_abandoned
from .models import fetch_for_ingestion
from .plan import Plan, make_plan, would_downgrade
from .pool import run_all
from .removal import remove_documents
from .sources.gathering import Given, gather
from .sources.source import Failure, Source, checksum
from .sources.spool import Spool
from .store import Store
from .transcription import transcribed

logger = logging.getLogger(__name__)

# Small documents share a transaction, which is several times as fast as one each.
PASSAGES_A_TRANSACTION = 200
SECONDS_BETWEEN_TRANSACTIONS = 5

DOWNGRADED = (
    "Gemini read its last version, but GEMINI_API_KEY is not set now. Local models alone read this one."
)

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
    yes: bool = False  # agrees that this workspace's text goes to Google
    max_cost: float | None = None  # in US dollars


def ingest(
    graph: Graph, settings: Settings, given: Sequence[Given], options: IngestOptions
) -> Iterator[Outcome]:
    """Yields each document's outcome once it is committed."""
    require_embedding_model(graph, settings.embedding_model)
    with Spool(settings.home) as spool:
        found = gather(given, settings, spool, options.exclude)
        plan = make_plan(found.documents, stored_versions(graph), settings, options.force)
        yield from carry_out(graph, settings, plan, options)


def carry_out(graph: Graph, settings: Settings, plan: Plan, options: IngestOptions) -> Iterator[Outcome]:
    gemini = _gemini_for(plan, settings, options)
    yield from (_failed(failure) for failure in plan.failures)
    yield from (Outcome(source.name, source.key, "unchanged") for source in plan.unchanged)
    if options.dry_run:
        yield from (_foreseen(plan, source) for source in plan.to_read)
    else:
        with gemini or nullcontext():
            yield from _read_and_commit(graph, settings, plan, options.password, gemini)
            remove_documents(graph, settings, plan.dropped_records)
            cross_reference(graph, settings, gemini)
        forget_abandoned(graph, settings)
    yield from (Outcome(record.name, record.key, "removed") for record in plan.dropped_records)
    if gemini:
        gemini.raise_if_stopped()


def _gemini_for(plan: Plan, settings: Settings, options: IngestOptions) -> Gemini | None:
    if settings.extractor != "gemini":
        return None
    gemini = Gemini(settings, options.max_cost)
    if not options.dry_run:
        require_consent(settings, plan.to_read, options.password, options.yes)
    elif plan.to_read:
        logger.warning(estimate(settings, plan.to_read, options.password))
    return gemini if is_allowed(settings) else None


def _read_and_commit(
    graph: Graph, settings: Settings, plan: Plan, password: str | None, gemini: Gemini | None
) -> Iterator[Outcome]:
    if not plan.to_read:
        return
    fetch_for_ingestion(settings)
    job = partial(prepare, settings=settings, password=password)
    group: list[ReadDocument] = []
    last_commit = time.monotonic()
    sources = transcribed(plan.to_read, gemini, password)
    with progress.task("Reading documents", len(plan.to_read)) as task:
        results = run_all(job, sources, settings.workers)
        for result in enriched(results, gemini) if gemini else results:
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
        id = document_id(graph.workspace, each.key)
        if each.key in plan.stored:
            store.forget(id, keeping=each.sha256)
        store.settle(id, each.sha256)
    return [
        Outcome(
            each.name,
            each.key,
            "updated" if each.key in moved else _status(plan, each.key),
            warnings=_warnings(each, moved.get(each.key) or plan.stored.get(each.key), settings),
            moved_from=moved_from.get(each.key),
        )
        for each in group
    ]


def _warnings(document: ReadDocument, before: StoredVersion | None, settings: Settings) -> tuple[str, ...]:
    is_downgraded = before and would_downgrade(before, settings)
    return (*document.extraction.warnings, DOWNGRADED) if is_downgraded else document.extraction.warnings


def _foreseen(plan: Plan, source: Source) -> Outcome:
    try:
        old = plan.take_former_place(source.key, checksum(source.content()))
    except UnreadableError as error:
        return Outcome(source.name, source.key, "failed", str(error))
    status = "updated" if old else _status(plan, source.key)
    return Outcome(source.name, source.key, status, moved_from=old and old.key)


def _status(plan: Plan, key: str) -> Status:
    return "updated" if key in plan.stored else "added"


def _failed(failure: Failure) -> Outcome:
    return Outcome(failure.name, failure.key, "failed", failure.error)
