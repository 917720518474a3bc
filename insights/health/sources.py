"""Flags the stale ones among the documents that an answer cites."""

import datetime
from dataclasses import replace
from typing import TypeVar

from ...core.ids import document_id
from ...core.settings import Settings
from ...graph.database import Graph
from ...research.answers.results import Answer, StaleSource
from .facts import read_context, read_facts
from .results import STALE_FROM
from .staleness import staleness

AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def with_stale_sources(
    graph: Graph, settings: Settings, answer: AnyAnswer, today: datetime.date
) -> AnyAnswer:
    keys = {document_id(graph.workspace, each.key): each.key for each in answer.citations}
    if not keys:
        return answer
    cited = read_facts(graph, list(keys))
    context = read_context(graph, settings, today, only=cited)
    stale = []
    for document in cited:
        state = staleness(document, context)
        if state.score >= STALE_FROM:
            signals = tuple(each.signal.value for each in state.raised)
            explanation = " ".join(each.explanation for each in state.raised[:2])
            stale.append(StaleSource(document.name, keys[document.id], state.score, signals, explanation))
    return replace(answer, stale=stale)
