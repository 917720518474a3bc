"""Keeps a workspace's Gemini File Search store in step with its documents.

Google is given the passages as we read them, and not the files, so that its excerpts can be found again.
"""

import logging
from typing import TYPE_CHECKING

from filelock import FileLock

from ..core import progress
from ..core.errors import ProviderError
from ..core.ids import workspace_id
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, stored_versions
from ..providers.llm.access import Access, uses_file_search
from ..providers.llm.failures import GoneError
from ..providers.llm.ledger import Ledger
from ..providers.llm.messages import CHARACTERS_A_TOKEN
from ..providers.llm.store_register import Copy, StoreRegister
from ..providers.prices import Usage, cost_of

if TYPE_CHECKING:
    from ..providers.llm.stores import Stores

logger = logging.getLogger(__name__)
INDEXING_MODEL = "gemini-embedding-001"  # Google's default for a store, by which indexing is charged


def keep_in_step(graph: Graph, settings: Settings) -> None:
    """Sync the File Search store. Removed documents go from it even if File Search is now off."""
    register = StoreRegister(settings.home, graph.workspace)
    if not (uses_file_search(settings) or register.store()):
        return
    try:
        with FileLock(settings.home / "file-search.lock"):
            documents = {(each.id, _version(each)) for each in stored_versions(graph)}
            _delete_outdated(settings, register, documents)
            if uses_file_search(settings):
                _add_to_a_store(graph, settings, register, documents)
    except ProviderError as error:
        logger.warning("Gemini File Search is out of step, until the next ingest or remove. %s", error)


def delete_store(settings: Settings, workspace: str) -> None:
    register = StoreRegister(settings.home, workspace)
    if not (store := register.store()):
        return
    try:
        _stores(settings).delete(store)
    except ProviderError as error:
        logger.warning("The workspace's text is still at Google. Delete %s there. %s", store, error)
    register.remove_store()


def _delete_outdated(settings: Settings, register: StoreRegister, documents: set[tuple[str, str]]) -> None:
    if outdated := [copy for copy in register.copies() if (copy.document, copy.version) not in documents]:
        stores = _stores(settings)
        for copy in outdated:
            try:
                stores.delete(copy.name)
                register.remove_copy(copy)
            except ProviderError as error:
                logger.warning(
                    "A removed document's text is still at Google, until the next ingest or remove. %s", error
                )


def _add_to_a_store(
    graph: Graph, settings: Settings, register: StoreRegister, documents: set[tuple[str, str]]
) -> None:
    """Upload the missing documents, to a new store if the old one is gone or is another key's."""
    try:
        _add_missing(graph, settings, register, documents)
    except GoneError:
        register.remove_store()
        _add_missing(graph, settings, register, documents)


def _add_missing(
    graph: Graph, settings: Settings, register: StoreRegister, documents: set[tuple[str, str]]
) -> None:
    missing = sorted(documents - {(copy.document, copy.version) for copy in register.copies()})
    if not missing:
        return
    stores, ledger = _stores(settings), Ledger(settings.home, graph.workspace)
    if not (store := register.store()):
        store = stores.create(f"evigraph-{workspace_id(graph.workspace)}")
        register.add_store(store)
    with progress.task("Adding to Gemini File Search", len(missing)) as task:
        for id, version in missing:
            text = "\n\n".join(row["text"] for row in graph.read("documents/texts", id=id))
            register.add_copy(Copy(stores.add(store, id, text), id, version))
            tokens = Usage(len(text) // CHARACTERS_A_TOKEN)  # the reply gives no count
            ledger.begin("index", INDEXING_MODEL).end(
                "STOP", tokens, cost_of("google", INDEXING_MODEL, tokens)
            )
            task.advance()


def _version(document: StoredVersion) -> str:
    return f"{document.sha256} {document.extractor_version}"


def _stores(settings: Settings) -> "Stores":
    from ..providers.llm.stores import Stores

    if not settings.gemini_api_key:
        raise ProviderError("It needs GEMINI_API_KEY.")
    return Stores(Access.usual(settings.model_copy(update={"llm_base_url": None}), "File Search"))
