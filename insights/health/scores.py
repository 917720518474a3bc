"""Scores the documents. `assess` gives their health on any day, and `refresh` also stores today's."""

import datetime
from collections import Counter
from statistics import fmean

from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.exploration.evidence import Evidence, read_evidence
from ...graph.paging import require_between
from . import history, texts
from .facts import read_context, read_facts
from .quality import quality
from .results import (
    STALE_FROM,
    WEAK_BELOW,
    Action,
    DocumentHealth,
    HealthDetails,
    HealthSummary,
    Reason,
    Signal,
)
from .reviewers import find_reviewers
from .signals import RaisedSignal
from .staleness import Staleness, staleness

QUOTES_A_SIGNAL = 4  # a contradiction has two
YEARS = (1900, 2999)


def today() -> datetime.date:
    """Today's date, in the server's time zone."""
    return datetime.datetime.now().astimezone().date()


def assess(
    graph: Graph, settings: Settings, today: datetime.date, ids: list[str] | None = None
) -> list[DocumentHealth]:
    """Score these documents, or all: the stalest first, and among equals the weakest."""
    require_between("year", today.year, *YEARS)
    measures = texts.measures_of(graph, ids)
    documents = read_facts(graph, list(measures))
    context = read_context(graph, settings, today)
    stale = {each.id: staleness(each, context) for each in documents}
    reviewers = find_reviewers(graph, documents, context.departed)
    quotes = _read_quotes(graph, list(stale.values()))
    found = []
    for document in documents:
        state = stale[document.id]
        score, parts = quality(document, measures[document.id], state.life)
        health = DocumentHealth(
            document=document.name,
            document_id=document.id,
            title=document.title,
            kind=document.kind,
            date=document.date,
            tags=document.tags,
            quality=score,
            staleness=state.score,
            is_stale=state.score >= STALE_FROM,
            signals=[each.signal for each in state.raised],
            action=state.action,
            reviewer=reviewers.get(document.id),
            reviewed=document.reviewed,
            due=state.life and state.life.due,
            uses=context.uses.get(document.id, 0),
            parts=parts,
            reasons=[_reason(each, quotes) for each in state.raised],
        )
        found.append(health)
    return sorted(found, key=lambda each: (-each.staleness, each.quality, each.document, each.document_id))


def refresh(
    graph: Graph, settings: Settings, today: datetime.date, ids: list[str] | None = None
) -> list[DocumentHealth]:
    """Score the documents, and store the scores for the history and for Cypher."""
    found = assess(graph, settings, today, ids)
    history.store(graph, found, today)
    return found


def refresh_for(graph: Graph, settings: Settings, query: str) -> None:
    """Refresh the stored scores if this query reads them."""
    if ":Health" in query:
        refresh(graph, settings, today())


def details(graph: Graph, health: DocumentHealth) -> HealthDetails:
    id = health.document_id
    gaps = texts.read_gaps(graph, id, health.document)
    return HealthDetails(**vars(health), gaps=gaps, history=history.read(graph, id))


def narrowed(
    documents: list[DocumentHealth],
    action: str | None = None,
    signal: str | None = None,
    kind: str | None = None,
    reviewer: str | None = None,
) -> list[DocumentHealth]:
    return [
        each
        for each in documents
        if (not action or each.action == action)
        and (not signal or signal in each.signals)
        and (not kind or each.kind == kind)
        and (not reviewer or (each.reviewer and reviewer.casefold() in each.reviewer.name.casefold()))
    ]


def summarise(documents: list[DocumentHealth]) -> HealthSummary:
    actions = Counter(each.action for each in documents)
    signals = Counter(signal for each in documents for signal in each.signals)
    return HealthSummary(
        documents=len(documents),
        quality=round(fmean(each.quality for each in documents)) if documents else None,
        staleness=round(fmean(each.staleness for each in documents)) if documents else None,
        stale=sum(each.is_stale for each in documents),
        weak=sum(each.quality < WEAK_BELOW for each in documents),
        by_action={action.value: actions[action] for action in Action},
        by_signal={signal.value: signals[signal] for signal in Signal},
    )


def _read_quotes(graph: Graph, states: list[Staleness]) -> dict[str, Evidence]:
    ids = {id for state in states for each in state.raised for id in each.citations[:QUOTES_A_SIGNAL]}
    return read_evidence(graph, ids)


def _reason(raised: RaisedSignal, quotes: dict[str, Evidence]) -> Reason:
    evidence = tuple(quotes[id] for id in raised.citations[:QUOTES_A_SIGNAL] if id in quotes)
    return Reason(raised.signal, raised.points, raised.explanation, evidence)
