"""Removes documents, and all that the home keeps of them.

The stored files go before the nodes. A removal that was stopped then leaves the document listed, to be
removed again, rather than files that nobody knows of.
"""

from collections.abc import Sequence
from functools import partial

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph import derived, workspaces
from ..graph.crossref.pending import cross_reference_again
from ..graph.database import Graph
from ..graph.documents import writing
from ..graph.documents.catalogue import StoredVersion, find, versions_of, with_attachments
from ..graph.documents.failures import FailedDocument, dismiss_failures, list_failures, meant_by
from ..graph.documents.listing import listed_document
from ..providers.activity import ActivityLog
from ..providers.gemini.ledger import Ledger
from . import file_search
from .leftovers import forget_abandoned
from .store import Store


def remove_documents(graph: Graph, settings: Settings, documents: Sequence[StoredVersion]) -> None:
    store = Store(settings.home, graph.workspace)
    for batch in derived.batches([document.id for document in documents]):
        ActivityLog(settings.home, graph.workspace).forget(batch)
        writing.remove(graph, batch, in_turn=partial(store.forget_each, batch))
        dismiss_failures(graph, batch)
    file_search.keep_in_step(graph, settings)


def remove_named(
    graph: Graph, settings: Settings, references: Sequence[str]
) -> list[StoredVersion | FailedDocument]:
    """Documents, and files that failed and so are only listed. If one is not found, none is removed."""
    failures = list_failures(graph)
    stored: dict[str, StoredVersion] = {}
    failed: dict[str, FailedDocument] = {}
    for reference in references:
        meant = meant_by(reference, failures)
        try:
            stored |= {each.id: each for each in find(graph, [reference])}
            files = {each.parent for each in stored.values() if each.parent}
            meant = [each for each in meant if each.file in files]
        except NotFoundError:
            if not meant:
                raise
        failed |= {each.id: each for each in meant}
    for id in failed.keys() - stored.keys():
        Store(settings.home, graph.workspace).forget(id)
    remove_documents(graph, settings, list(stored.values()))
    dismiss_failures(graph, list(failed))
    cross_reference_again(graph, settings)
    forget_abandoned(graph, settings)
    return list(stored.values()) + [each for each in failed.values() if each.id not in stored]


def remove_listed(graph: Graph, settings: Settings, id: str) -> None:
    """A document, or a file that failed and so is only listed."""
    dismiss_failures(graph, [listed_document(graph, id).id])
    if stored := with_attachments(graph, versions_of(graph, id)):
        remove_documents(graph, settings, stored)
        cross_reference_again(graph, settings)
    else:
        Store(settings.home, graph.workspace).forget(id)


def remove_workspace(graph: Graph, settings: Settings) -> None:
    if graph.workspace not in {each.name for each in workspaces.list_workspaces(graph)}:
        raise NotFoundError(f"There is no workspace {graph.workspace}. See `evigraph workspace list`.")
    workspaces.close_workspace(graph)
    Store(settings.home, graph.workspace).forget_all()
    ActivityLog(settings.home, graph.workspace).forget_all()
    file_search.delete_store(settings, graph.workspace)
    Ledger(settings.home, graph.workspace).withdraw_consent()
    Ledger(settings.home, graph.workspace).forget_research()
    workspaces.delete_workspace(graph)
