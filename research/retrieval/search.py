"""Ranked passages for a query, by chains or by one of the plainer modes."""

import math

from ...core.errors import UsageError
from ...core.keywords import query_terms
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters, narrow
from ...graph.embeddings import for_question
from ...providers.llm.access import uses_file_search
from .chains import Chain, Ranked, rank_by_chains
from .file_search import FileSearchIndex
from .index import Index, MentionedEntity
from .results import Hit, Mode
from .seeds import RANK_OFFSET, Question, fused, reranked

LONGEST_QUERY = 50_000
MOST_HITS = 1000
RERANKED = 20
# How many hits the indexes are asked for. A plain fusion's first few seldom come from further down.
DEPTH, DEPTH_OF_HYBRID = 50, 15


def search(graph: Graph, settings: Settings, query: str, k: int, mode: Mode, filters: Filters) -> list[Hit]:
    if not 1 <= k <= MOST_HITS:
        raise UsageError(f"A search gives from 1 to {MOST_HITS} hits, not {k}.")
    depth = max(k, DEPTH_OF_HYBRID if mode is Mode.HYBRID else DEPTH)
    index = open_index(graph, settings, filters, depth, "" if mode is Mode.KEYWORD else query)
    if mode is Mode.HYBRID and (hits := _hybrid_at_once(index, checked(query), k, depth)):
        return hits
    ranked = _rank(index, checked(query), k, mode)[:k]
    entities = index.entities([each.passage.id for each in ranked])
    return [_hit(each, entities[each.passage.id]) for each in ranked]


def open_index(
    graph: Graph, settings: Settings, filters: Filters, depth: int = DEPTH, question: str = ""
) -> Index:
    """Open the index, with the models that the workspace's languages and the `question` call for."""
    kind = FileSearchIndex if uses_file_search(settings) else Index
    index = kind(graph, settings, narrow(graph, filters), depth, filters.as_of)
    index.embeddings.require(index.settings.embedding_model)
    index.settings = for_question(graph, index.settings, question)
    return index


def checked(query: str) -> str:
    if not query.strip():
        raise UsageError("The query is empty.")
    if len(query) > LONGEST_QUERY:
        raise UsageError(f"The query has {len(query):,} characters, and the limit is {LONGEST_QUERY:,}.")
    return query.strip().encode(errors="replace").decode()


def _hybrid_at_once(index: Index, query: str, k: int, depth: int) -> list[Hit]:
    """Search a whole English workspace with one query instead of four. In any other case, give no hits."""
    is_plain = index.documents is None and not (
        index.settings.other_languages or uses_file_search(index.settings)
    )
    if not (is_plain and index.graph.database.filters_vectors and (terms := query_terms(query, ()))):
        return []
    asked = {"query": index.lucene(terms), "vector": index.vector(query).tolist()}
    rows = index.graph.read("search/hybrid_filtered", **asked, k=k, depth=depth, offset=RANK_OFFSET)
    is_torn = any(None in (row["text"], row["document"]) for row in rows)  # by a removal just now
    return [] if is_torn else [Hit(**row) for row in rows]


def _rank(index: Index, query: str, k: int, mode: Mode) -> list[Ranked]:
    if mode is Mode.KEYWORD:
        return _first(index, index.by_keyword(query), k)
    if mode is Mode.VECTOR:
        return _first(index, index.by_meaning(query), k)
    if mode is Mode.HYBRID:
        return _first(index, fused(index, query), k)
    if mode is Mode.RERANKED:
        logits = reranked(index, query, index.passages(list(fused(index, query))[: max(k, RERANKED)]))
        best_first = sorted(logits, key=lambda passage: -logits[passage])
        return [Ranked(passage, 1 / (1 + math.exp(-logits[passage]))) for passage in best_first]
    ranked = rank_by_chains(Question(index, query))
    if len(ranked) < k:
        reached = {each.passage.id for each in ranked}
        ranked += _first(index, {id: 0.0 for id in fused(index, query) if id not in reached}, k - len(ranked))
    return ranked


def _first(index: Index, scores: dict[str, float], k: int) -> list[Ranked]:
    return [Ranked(passage, scores[passage.id]) for passage in index.passages(list(scores)[:k])]


def _hit(ranked: Ranked, entities: list[MentionedEntity]) -> Hit:
    passage = ranked.passage
    return Hit(
        document=passage.document,
        key=passage.key,
        title=passage.title,
        page=passage.page,
        section=passage.section,
        text=passage.text,
        score=round(ranked.score, 4),
        passage=passage.id,
        path=_path(ranked.chain) if ranked.chain and any(ranked.chain.via) else [],
        superseded_by=passage.superseded_by,
        entities=list(dict.fromkeys(each.name for each in entities if each.type not in ("DATE", "MONEY"))),
    )


def _path(chain: Chain) -> list[str]:
    path = [chain.passages[0].document]
    for via, passage in zip(chain.via, chain.passages[1:], strict=True):
        path += [via, passage.document] if via else [passage.document]
    return path
