"""From sources to the graph: plan, read on all cores, commit in groups, cross-reference."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ..core import progress
from ..core.documents import ReadDocument
from ..core.ids import document_id
from ..core.settings import Settings
from ..graph.crossref.pending import cross_reference, cross_reference_again
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, stored_versions
from ..graph.documents.writing import save, save_unfinished
from ..graph.embeddings import add_multilingual_vectors, follow_languages, workspace_settings
from ..graph.versions.linking import link_versions
from ..providers.llm.access import is_allowed
from ..providers.llm.client import Client
from .allowance import Limits
from .consent import estimate, require_consent
from .enrichment import enriched
from .failures import FailureList
from .folders import excluding_folder, follow
from .forecast import make_forecast, measure_all
from .jobs import prepare
from .leftovers import forget_abandoned, restore_removed
from .models import fetch_for_ingestion
from .moves import tied_keys
from .options import IngestOptions
from .plan import Plan, would_downgrade
from .planning import plan_ingest
from .pool import run_ticking
from .removal import remove_documents, remove_unfinished
from .runs import running
from .sources.gathering import Given, warn_of_unsupported
from .sources.source import Failure, Source
from .sources.spool import Spool
from .store import Store
from .sync_notes import editing_notes
from .transcription import transcribed
from .withdrawal import prepare_replacement

logger = logging.getLogger(__name__)

# Small documents share a transaction, which is several times as fast as one each.
PASSAGES_A_TRANSACTION = 200
SECONDS_BETWEEN_TRANSACTIONS = 5
# For the time left, a document counts once, and once more for each of these. Beyond the most, it is pictures.
BYTES_A_WEIGHT = 20_000
MOST_WEIGHT = 100
# Less than either is read whole in a few seconds.
DOCUMENTS_FOR_A_FIRST_PASS = 20
BYTES_FOR_A_FIRST_PASS = 150_000

READING = "Reading documents"
FINISHING = "Ready for questions. Finding names and findings"
DOWNGRADED = (
    "Gemini read its last version, but GEMINI_API_KEY is not set now. Local models alone read this one."
)

Status = Literal["added", "updated", "unchanged", "removed", "failed"]
Result = ReadDocument | Failure | None  # None when nothing has come for a while


@dataclass(frozen=True)
class Outcome:
    name: str
    key: str
    status: Status
    error: str | None = None
    warnings: tuple[str, ...] = ()
    moved_from: str | None = None


def ingest(
    graph: Graph, settings: Settings, given: Sequence[Given], options: IngestOptions
) -> Iterator[Outcome]:
    """Ingest the sources, and yield each document's outcome once it is committed."""
    settings = workspace_settings(graph, settings)
    with running(graph, settings) as graph, Spool(settings.home) as spool:
        plan = plan_ingest(graph, settings, given, spool, options)
        yield from carry_out(graph, settings, plan, options)


def collect(outcomes: Iterable[Outcome], on_outcome: Callable[[Outcome], None]) -> list[Outcome]:
    collected = []
    for outcome in outcomes:
        on_outcome(outcome)
        collected.append(outcome)
    return collected


def empty_plan(graph: Graph, settings: Settings, options: IngestOptions) -> Plan:
    settings = workspace_settings(graph, settings)
    return Plan({version.key: version for version in stored_versions(graph)}, settings, options.force)


def carry_out(graph: Graph, settings: Settings, plan: Plan, options: IngestOptions) -> Iterator[Outcome]:
    settings = workspace_settings(graph, settings)
    warn_of_unsupported(plan.found)
    _warn_of_excluded(plan)
    client = Client(settings, options.max_cost) if settings.extractor == "gemini" else None
    if options.dry_run:
        yield from _foresee(settings, plan, options)
        return
    if client:
        require_consent(settings, plan.to_read, options.password, options.yes)
        client = client if is_allowed(settings) else None
    follow(graph, settings, plan.folders)
    if plan.emptied:
        with editing_notes(Store(settings.home, graph.workspace)) as notes:
            notes.emptied |= plan.emptied
    failures = FailureList(graph, plan)
    failures.bring_up_to_date()
    yield from _settled(plan)
    with client or nullcontext():
        yield from _read_and_commit(graph, settings, plan, options.password, client, failures)
        remove_documents(graph, settings, plan.to_remove)
        cross_reference(graph, settings, client) if client else cross_reference_again(graph, settings)
    forget_abandoned(graph, settings)
    yield from _removed(plan)
    if client:
        client.raise_if_stopped()


def _warn_of_excluded(plan: Plan) -> None:
    folders = [each for each in plan.folders if each.exclude]
    if held := [key for key in plan.stored if folders and excluding_folder(key, folders)]:
        logger.warning(
            "Excluded, but in the graph until you `evigraph remove` them: %s, such as %s.",
            f"{len(held):,}",
            held[0],
        )


def _foresee(settings: Settings, plan: Plan, options: IngestOptions) -> list[Outcome]:
    surveys = measure_all(plan.to_read, settings, options.password)
    if settings.extractor == "gemini" and surveys:
        logger.warning(estimate(settings, surveys))
    foreseen = [
        _failed(survey) if isinstance(survey, Failure) else _outcome(plan, source)
        for source, survey in zip(plan.to_read, surveys, strict=True)
    ]
    outcomes = [*_settled(plan), *foreseen, *_removed(plan)]
    options.on_forecast(
        make_forecast(plan, surveys, dict(Counter(each.status for each in outcomes)), settings)
    )
    return outcomes


def _read_and_commit(
    graph: Graph,
    settings: Settings,
    plan: Plan,
    password: str | None,
    client: Client | None,
    failures: FailureList,
) -> Iterator[Outcome]:
    if not plan.to_read:
        return
    sources = transcribed(plan.to_read, client, password)
    early, failed = _worth_a_first_pass(sources, plan), set()
    for failure in _make_searchable(graph, settings, early, password):
        failures.record([failure])
        failed.add(failure.key)
        yield _failed(failure)
    sources = [each for each in sources if each.key not in failed]
    settings = follow_languages(graph, settings) if early else settings
    results = _read(sources, settings, password)
    with progress.task(FINISHING if early else READING, len(sources)) as task, closing(results):
        counted = _counted(enriched(results, client) if client else results, sources, task)
        for group in _grouped(counted, tied_keys(plan)):
            if isinstance(group, Failure):
                remove_unfinished(graph, settings, [group.key])
                failures.record([group])
                yield _failed(group)
            else:
                outcomes = _commit(graph, settings, plan, group)
                failures.dismiss(each.key for each in group)
                if early and settings.other_languages:
                    _restore_multilingual_vectors(graph, settings, group)
                yield from outcomes
    if client and client.stopped_by and not client.has_spent:  # as with a wrong key, which leaves nothing
        remove_unfinished(graph, settings, [each.key for each in early])


def _restore_multilingual_vectors(graph: Graph, settings: Settings, group: list[ReadDocument]) -> None:
    """Add the multilingual vectors again. They went with the first pass's passages, and are cached."""
    add_multilingual_vectors(
        graph, settings, [{"id": document_id(graph.workspace, each.key)} for each in group]
    )


def _worth_a_first_pass(sources: Sequence[Source], plan: Plan) -> list[Source]:
    """The new documents, if they will take long. Any other can be searched in its last version."""
    new = [each for each in sources if each.key not in plan.stored and each.key not in plan.moves]
    is_long = len(new) >= DOCUMENTS_FOR_A_FIRST_PASS or sum(map(_size, new)) >= BYTES_FOR_A_FIRST_PASS
    return new if is_long and not plan.settings.broker_url else []


def _make_searchable(
    graph: Graph, settings: Settings, sources: Sequence[Source], password: str | None
) -> Iterator[Failure]:
    """The first pass: store the passages and tell versions apart. The second finds the embeddings cached."""
    if not sources:
        return
    results = _read(sources, settings, password, finish=False)
    with progress.task(READING, len(sources)) as task, closing(results):
        for group in _grouped(_counted(results, sources, task), {}):
            if isinstance(group, Failure):
                yield group
            else:
                save_unfinished(graph, group)
        link_versions(graph)


def _read(
    sources: Sequence[Source], settings: Settings, password: str | None, finish: bool = True
) -> Generator[Result]:
    if settings.broker_url:
        from .remote import read_on_workers

        return read_on_workers(sources, settings, password)
    fetch_for_ingestion(settings)
    job = partial(prepare, settings=settings, password=password, finish=finish)
    return run_ticking(job, sources, settings.workers, limits=Limits.of(settings))


def _counted(results: Iterable[Result], sources: Sequence[Source], task: progress.Task) -> Iterator[Result]:
    weights = {each.key: min(1 + _size(each) / BYTES_A_WEIGHT, MOST_WEIGHT) for each in sources}
    total, done = sum(weights.values()), 0.0
    for result in results:
        done += weights[result.key] if result else 0
        task.share = done / total
        task.advance(1 if result else 0)
        yield result


def _size(source: Source) -> int:
    with suppress(OSError):
        return source.size()
    return 0


def _grouped(results: Iterable[Result], ties: dict[str, set[str]]) -> Iterator[list[ReadDocument] | Failure]:
    """Group documents for their commits. None waits long for the next, unless it is tied to it."""
    group: list[ReadDocument] = []
    waiting: list[ReadDocument] = []
    ended: set[str] = set()
    last_commit = time.monotonic()
    for result in results:
        if isinstance(result, Failure):
            yield result
        elif result:
            waiting.append(result)
        ended |= {result.key} if result else set()
        group += [each for each in waiting if ties.get(each.key, set()) <= ended]
        waiting = [each for each in waiting if not ties.get(each.key, set()) <= ended]
        is_full = sum(len(each.embeddings) for each in group) >= PASSAGES_A_TRANSACTION
        if group and (is_full or time.monotonic() - last_commit > SECONDS_BETWEEN_TRANSACTIONS):
            yield group
            group, last_commit = [], time.monotonic()
    if group:
        yield group


def _commit(graph: Graph, settings: Settings, plan: Plan, group: list[ReadDocument]) -> list[Outcome]:
    moved = {each.key: plan.moves[each.key] for each in group if each.key in plan.moves}
    keys, store = {each.key for each in group}, Store(settings.home, graph.workspace)

    # A file that is moved onto another ends that one's text too, unless that has moved on.
    overwritten = {
        old: each for each in group if (old := plan.stored.get(each.key)) and old.key not in plan.vacated
    }
    successors = overwritten | {moved[each.key]: each for each in group if each.key in moved}
    withdraw = prepare_replacement(graph, settings, successors)

    def keep_files_in_step() -> None:
        withdraw()
        for each in group:
            held, old = plan.stored.get(each.key), moved.get(each.key)
            if not (held and held.sha256 == each.sha256):
                store.date_arrival(document_id(graph.workspace, each.key), each.sha256, old and old.id)
        store.forget_each(old.id for old in moved.values() if old.key not in keys)
        restore_removed(store, group, plan.to_read)

    save(graph, group, {key: old.key for key, old in moved.items()}, keep_files_in_step)
    for each in group:
        id = document_id(graph.workspace, each.key)
        if each.key in plan.stored:
            store.forget(id, keeping=each.sha256)
        store.settle(id, each.sha256)
    if store.sync_notes.exists():
        with editing_notes(store) as notes:
            readmitted = keys | {each.parent for each in group}
            notes.removed = {each for each in notes.removed if each.key not in readmitted}
    return [_outcome(plan, each, _warnings(each, plan.former(each.key), settings)) for each in group]


def _warnings(document: ReadDocument, before: StoredVersion | None, settings: Settings) -> tuple[str, ...]:
    is_downgraded = before and would_downgrade(before, settings)
    return (*document.extraction.warnings, DOWNGRADED) if is_downgraded else document.extraction.warnings


def _outcome(plan: Plan, document: Source | ReadDocument, warnings: tuple[str, ...] = ()) -> Outcome:
    old = plan.moves.get(document.key)
    status = "updated" if plan.former(document.key) else "added"
    return Outcome(document.name, document.key, status, warnings=warnings, moved_from=old and old.key)


def _settled(plan: Plan) -> list[Outcome]:
    """List the outcomes that are known without reading."""
    return [
        *map(_failed, plan.failures),
        *(Outcome(each.name, each.key, "unchanged") for each in plan.unchanged),
    ]


def _removed(plan: Plan) -> list[Outcome]:
    return [Outcome(each.name, each.key, "removed") for each in plan.to_remove]


def _failed(failure: Failure) -> Outcome:
    return Outcome(failure.name, failure.key, "failed", failure.error)
