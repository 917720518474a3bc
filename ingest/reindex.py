"""Embeds a workspace's passages with another model. Nothing is read or extracted again."""

from collections.abc import Iterator
from functools import partial

from ..core import progress
from ..core.documents import with_headings
from ..core.settings import Settings
from ..graph.database import Graph, Row, Transaction
from ..providers.cache import ModelCache, Owner
from ..providers.local.hub import fetch_model
from .pipeline import PASSAGES_A_TRANSACTION


def reindex(graph: Graph, settings: Settings) -> int:
    """Each document records its model as it is done, so a run that was stopped goes on from there."""
    model = settings.embedding_model
    outdated = [row["id"] for row in graph.read("reindex/outdated", model=model)]
    if outdated:
        fetch_model(settings.downloads, model)  # a mistyped name must not leave the workspace marked
        graph.writing(lambda transaction: transaction.run("reindex/mark", model=model))
        # Now that other writers are refused, the list cannot grow.
        outdated = [row["id"] for row in graph.read("reindex/outdated", model=model)]
    with progress.task("Embedding", len(outdated)) as task:
        for group in _embedded_groups(graph, settings, outdated):
            graph.writing(partial(_save, rows=group, model=model))
            task.advance(len(group))
    graph.record("reindex/mark", model=None)
    return len(outdated)


def _embedded_groups(graph: Graph, settings: Settings, documents: list[str]) -> Iterator[list[Row]]:
    group: list[Row] = []
    for id in documents:
        group += [_embedded(settings, id, row) for row in graph.read("reindex/document", id=id)]
        if sum(len(each["passages"]) for each in group) >= PASSAGES_A_TRANSACTION:
            yield group
            group = []
    if group:
        yield group


def _embedded(settings: Settings, id: str, document: Row) -> Row:
    from ..providers.local.ranking import embed_cached

    cache = ModelCache(settings.home, Owner(settings.workspace, id, document["sha256"]))
    texts = [with_headings(document["title"], each["section"], each["text"]) for each in document["passages"]]
    passages = [
        {"id": passage["id"], "embedding": vector.tolist()}
        for passage, vector in zip(document["passages"], embed_cached(settings, cache, texts), strict=True)
    ]
    return {"id": id, "sha256": document["sha256"], "passages": passages}


def _save(transaction: Transaction, rows: list[Row], model: str) -> None:
    transaction.run("reindex/save", rows=rows, model=model)
