"""Removes documents, and all that the home keeps of them.

The stored files go before the nodes. A removal that was stopped then leaves the document listed, to be
removed again, rather than files that nobody knows of.
"""

from collections.abc import Sequence
from functools import partial

from ..core.documents import UNFINISHED
from ..core.errors import NotFoundError
from ..core.keys import is_within
from ..core.settings import Settings
from ..graph import derived, workspaces
from ..graph.crossref.pending import cross_reference_again
from ..graph.database import Graph
from ..graph.documents import writing
from ..graph.documents.catalogue import (
    StoredVersion,
    find,
    versions_bearing_on,
    versions_of,
    with_attachments,
)
from ..graph.documents.failures import FailedDocument, dismiss_failures, list_failures, meant_by
from ..graph.documents.listing import listed_document
from ..graph.versions.linking import link_versions
from ..providers.activity import ActivityLog
from ..providers.llm.ledger import Ledger
from . import file_search
from .folders import followed_folders
from .leftovers import forget_abandoned
from .plan import file_of
from .sources.drive import drive_key
from .sources.files import is_gone
from .store import Store
from .sync_notes import Removed, editing_notes
from .withdrawal import withdraw_removed


def remove_documents(
    graph: Graph, settings: Settings, documents: Sequence[StoredVersion], from_reports: bool = True
) -> None:
    store, by_id = Store(settings.home, graph.workspace), {each.id: each for each in documents}

    def forget(ids: list[str]) -> None:
        withdraw_removed(graph, settings, [by_id[id] for id in ids], from_reports)
        store.forget_each(ids)

    for batch in derived.batches(list(by_id)):
        writing.remove(graph, batch, in_turn=partial(forget, batch))
        dismiss_failures(graph, batch)
    file_search.keep_in_step(graph, settings)


def remove_unfinished(graph: Graph, settings: Settings, keys: Sequence[str]) -> None:
    """Remove the unfinished documents at or within these keys, when nothing will finish them."""
    stored = versions_bearing_on(graph, keys, keys)
    if unfinished := [each for each in stored if each.extractor == UNFINISHED]:
        remove_documents(graph, settings, unfinished)
        link_versions(graph)


def remove_named(
    graph: Graph, settings: Settings, references: Sequence[str], from_reports: bool = True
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
    _keep_out_of_sync(graph, settings, list(stored.values()))
    remove_documents(graph, settings, list(stored.values()), from_reports)
    dismiss_failures(graph, list(failed))
    cross_reference_again(graph, settings)
    forget_abandoned(graph, settings)
    return list(stored.values()) + [each for each in failed.values() if each.id not in stored]


def remove_listed(graph: Graph, settings: Settings, id: str) -> None:
    """Remove a document, or a file that failed and so is only listed."""
    dismiss_failures(graph, [listed_document(graph, id).id])
    if stored := with_attachments(graph, versions_of(graph, id)):
        _keep_out_of_sync(graph, settings, stored)
        remove_documents(graph, settings, stored)
        cross_reference_again(graph, settings)
    else:
        Store(settings.home, graph.workspace).forget(id)


def remove_workspace(graph: Graph, settings: Settings) -> None:
    if not workspaces.exists(graph):
        raise NotFoundError(f"There is no workspace {graph.workspace}. See `evigraph workspace list`.")
    Store(settings.home, graph.workspace).end_runs()
    graph.writing(lambda transaction: None, during_rebuild=True)  # waits for a commit that is under way
    workspaces.close_workspace(graph)
    Store(settings.home, graph.workspace).forget_all()
    ActivityLog(settings.home, graph.workspace).forget_all()
    file_search.delete_store(settings, graph.workspace)
    Ledger(settings.home, graph.workspace).withdraw_consent()
    Ledger(settings.home, graph.workspace).forget_research()
    workspaces.delete_workspace(graph)


def _keep_out_of_sync(graph: Graph, settings: Settings, documents: Sequence[StoredVersion]) -> None:
    """Note those whose files are still there to be synced, and each file of which nothing stays."""
    folders = [each.key for each in followed_folders(graph, settings)]
    files = {file for file in map(file_of, documents) if drive_key(file) or is_within(file, folders)}
    if files := {file for file in files if not is_gone(file)}:
        staying = set(versions_bearing_on(graph, list(files), list(files))) - set(documents)
        with editing_notes(Store(settings.home, graph.workspace)) as notes:
            notes.removed |= {
                Removed(each.key, file_of(each), each.sha256) for each in documents if file_of(each) in files
            }
            notes.removed |= {Removed(file, file, "") for file in files - set(map(file_of, staying))}
