"""Brings versions and links up to date. It follows each write, and resumes where it was stopped."""

import logging

from ...core.settings import Settings
from ...providers.llm.access import may_write
from ...providers.llm.client import Client
from ..database import Graph, Transaction
from ..documents.amendments import apply_amendments
from ..embeddings import follow_languages
from ..versions.linking import link_versions
from .aligned import align_versions
from .buckets import judge_buckets
from .nearby import judge_nearby
from .verdicts import ModelJudge

logger = logging.getLogger(__name__)


def cross_reference(graph: Graph, settings: Settings, client: Client | None = None) -> None:
    """Link the versions and findings that are pending."""
    # Where a model's verdict is wanted but cannot be had, code's stands until a run with one gets it.
    model_judge = ModelJudge(follow_languages(graph, settings), client)
    link_versions(graph)
    apply_amendments(graph)
    if model_judge.can_ask:
        graph.writing(_reopen_deferred)
    align_versions(graph, model_judge)
    judge_buckets(graph, model_judge)
    judge_nearby(graph, model_judge)
    graph.writing(lambda transaction: transaction.run("crossref/finish"))
    if model_judge.unjudged and model_judge.can_ask:
        logger.warning(
            f"The model did not judge {len(model_judge.unjudged)} pairs of statements. They keep code's "
            f"result, and the next ingest tries them again. {model_judge.unjudged[0]}"
        )


def cross_reference_again(graph: Graph, settings: Settings) -> None:
    """Cross-reference after a removal, a decision or a rebuild, and do not fail for want of the model."""
    if not may_write(settings):
        cross_reference(graph, settings)
        return
    with Client(settings) as client:
        cross_reference(graph, settings, client)
    if client.stopped_by:
        logger.warning(
            f"Some pairs of findings keep code's result until the next ingest. {client.stopped_by}"
        )


def _reopen_deferred(transaction: Transaction) -> None:
    transaction.run("crossref/mark_pending", buckets=transaction.column("crossref/take_deferred"))
