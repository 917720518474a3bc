"""Embeds a workspace's passages with another model. Nothing is read or extracted again."""

from functools import partial

from ..core import progress
from ..core.settings import Settings
from ..graph.database import Graph, Row, Transaction
from ..graph.embeddings import embedded_groups
from ..providers.local.hub import fetch_model


def reindex(graph: Graph, settings: Settings) -> int:
    """Embed the passages again. Each document records its model, so a stopped run goes on from there."""
    model = settings.embedding_model
    outdated = [row["id"] for row in graph.read("reindex/outdated", model=model)]
    if outdated:
        fetch_model(settings.downloads, model)  # a mistyped name must not leave the workspace marked
        graph.writing(lambda transaction: transaction.run("reindex/mark", model=model))
        # Now that other writers are refused, the list cannot grow.
        outdated = [row["id"] for row in graph.read("reindex/outdated", model=model)]
    with progress.task("Embedding", len(outdated)) as task:
        for group in embedded_groups(graph, settings, outdated):
            graph.writing(partial(_save, rows=group, model=model))
            task.advance(len(group))
    graph.record("reindex/mark", model=None)
    return len(outdated)


def _save(transaction: Transaction, rows: list[Row], model: str) -> None:
    transaction.run("reindex/save", rows=rows, model=model)
