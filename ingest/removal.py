"""Removes documents, and all that the home keeps of them.

The stored files go before the nodes. A removal that was stopped then leaves the document listed, to be
removed again, rather than files that nobody knows of.
"""

from collections.abc import Sequence

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph import derived, workspaces
from ..graph.crossref.pending import cross_reference_again
from ..graph.database import Graph
from ..graph.documents import writing
from ..graph.documents.catalogue import StoredVersion, stored_versions, with_attachments
from ..graph.documents.listing import dismiss_failures, listed_document
from ..providers.gemini.ledger import Ledger
from .store import Store


def remove_documents(graph: Graph, settings: Settings, documents: Sequence[StoredVersion]) -> None:
    store = Store(settings.home, graph.workspace)
    for batch in derived.batches([document.id for document in documents]):
        for id in batch:
            store.forget(id)
        writing.remove(graph, batch)
        dismiss_failures(graph, batch)


def remove_listed(graph: Graph, settings: Settings, id: str) -> None:
    """A document, or an upload that failed and so is only listed."""
    dismiss_failures(graph, [listed_document(graph, id).id])
    versions = stored_versions(graph)
    if stored := with_attachments([version for version in versions if version.id == id], versions):
        remove_documents(graph, settings, stored)
        cross_reference_again(graph, settings)


def remove_workspace(graph: Graph, settings: Settings) -> None:
    if graph.workspace not in {each.name for each in workspaces.list_workspaces(graph)}:
        raise NotFoundError(f"There is no workspace {graph.workspace}. See `evigraph workspace list`.")
    workspaces.close_workspace(graph)
    Store(settings.home, graph.workspace).forget_all()
    Ledger(settings.home, graph.workspace).withdraw_consent()
    workspaces.delete_workspace(graph)
