"""Settles which documents a research is on, and ingests those that the workspace lacks."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from ...core.errors import NotFoundError, UsageError
from ...core.ids import document_id
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents import catalogue
from ...graph.documents.catalogue import Filters
from ...graph.documents.failures import dismiss_failures
from ...ingest.options import IngestOptions
from ...ingest.pipeline import Outcome, ingest
from ...ingest.removal import remove_named
from ...ingest.sources.gathering import Given
from ...ingest.sources.urls import is_url
from ..retrieval.index import Index
from ..retrieval.seeds import fused

MOST_DOCUMENTS = 100
# Where no source is named, the research is on this many: those that bear most on the instruction.
DOCUMENTS_CHOSEN = 20


@dataclass(frozen=True)
class Sources:
    given: Sequence[Given] = ()  # files, folders, URLs, or the names of documents in the workspace
    filters: Filters = field(default_factory=Filters)
    keep: bool = True
    options: IngestOptions = field(default_factory=IngestOptions)


@contextmanager
def settled(
    graph: Graph, settings: Settings, sources: Sources, instruction: str
) -> Iterator[tuple[list[str], list[str]]]:
    """The documents' ids, and notes on those that failed or were passed over."""
    stored = {each: ids for each in sources.given if isinstance(each, str) and (ids := _stored(graph, each))}
    narrowed = catalogue.narrow(graph, sources.filters)
    outcomes: list[Outcome] = []
    try:
        if new := [each for each in sources.given if each not in stored]:
            outcomes.extend(ingest(graph, settings, new, replace(sources.options, follows=sources.keep)))
        notes = [
            f"{each.name} could not be read. {each.error}" for each in outcomes if each.status == "failed"
        ]
        read = [each.key for each in outcomes if each.status not in ("failed", "removed")]
        ids = [document_id(graph.workspace, key) for key in read] + [
            id for own in stored.values() for id in own
        ]
        ids = list(dict.fromkeys(ids + (narrowed or [])))
        if not sources.given and (narrowed is None or len(narrowed) > MOST_DOCUMENTS):
            ids, notes = _most_relevant(Index(graph, settings, narrowed, depth=200), instruction)
        _check(ids, notes)
        yield ids, notes
    finally:
        added = [document_id(graph.workspace, each.key) for each in outcomes if each.status == "added"]
        if outcomes and not sources.keep:
            failed = [document_id(graph.workspace, each.key) for each in outcomes if each.status == "failed"]
            dismiss_failures(graph, [id for id in failed if not catalogue.versions_of(graph, id)])
            remove_named(graph, settings, added, from_reports=False)


def _stored(graph: Graph, reference: str) -> list[str]:
    """What can be read afresh is, so that the research is not on an old version."""
    if not (is_url(reference) or os.path.exists(os.path.expanduser(reference))):  # noqa: PTH110, PTH111 - never raise
        with suppress(NotFoundError):
            return [each.id for each in catalogue.find(graph, [reference])]
    return []


def _most_relevant(index: Index, instruction: str) -> tuple[list[str], list[str]]:
    every = index.documents or [each.id for each in catalogue.stored_versions(index.graph)]
    if len(every) <= DOCUMENTS_CHOSEN:
        return every, []
    ranked = dict.fromkeys(passage.document_id for passage in index.passages(fused(index, instruction)))
    chosen = list(ranked)[:DOCUMENTS_CHOSEN]
    return chosen, [f"Of {len(every):,} documents, these {len(chosen)} bear most on the instruction."]


def _check(ids: list[str], notes: list[str]) -> None:
    if not ids:
        raise UsageError(
            " ".join(["There is no document to research. Name a file, a folder or a URL.", *notes[:3]])
        )
    if len(ids) > MOST_DOCUMENTS:
        raise UsageError(f"A research takes {MOST_DOCUMENTS} documents at most, and these are {len(ids):,}.")
