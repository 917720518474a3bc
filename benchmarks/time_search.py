"""Times the modes of search, warm, beside neo4j-graphrag's HybridRetriever on the same indexes and embedder.

    python benchmarks/time_search.py WORKSPACE QUESTIONS.jsonl [N]

The first N questions are timed, 100 by default, after as many others. Each is put to every searcher in
turn, so that noise falls on all alike. neo4j-graphrag asks for a newer driver than neomodel allows, but
runs on this one:
`pip install --no-deps neo4j-graphrag json-repair pypdf scipy`.
"""

import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from neo4j_graphrag.retrievers import HybridCypherRetriever

from evigraph.api import Evigraph
from evigraph.core.text import words
from evigraph.graph.database import connect
from evigraph.providers.local.ranking import embed

K = 5
# The retriever knows no workspaces, so its recall is fair only on a server with one.
HITS = "MATCH (d)-[:CONTAINS]->(node) RETURN d.name AS document, node.text AS text, score ORDER BY score DESC"

Searcher = Callable[[str], list[str]]


def ours(graph: Evigraph, mode: str, question: str) -> list[str]:
    return [hit.document for hit in graph.search(question, K, mode=mode)]


def theirs(graph: Evigraph, retriever: HybridCypherRetriever, question: str) -> list[str]:
    [vector] = embed(graph.settings, [question])
    # It hands the text to Lucene as syntax, which fails on a question's brackets and slashes.
    found = retriever.get_search_results(" ".join(words(question)), vector.tolist(), top_k=K)
    return [record["document"] for record in found.records]


def measure(searchers: dict[str, Searcher], questions: list[dict]) -> dict[str, tuple[float, float]]:
    """Each searcher's median seconds and mean recall."""
    seconds, recall = defaultdict(list), defaultdict(list)
    for row in questions:
        for name, search in searchers.items():
            start = time.perf_counter()
            documents = search(row["question"])
            seconds[name].append(time.perf_counter() - start)
            recall[name].append(len(set(documents) & set(row["support"])) / len(row["support"]))
    return {name: (statistics.median(seconds[name]), statistics.mean(recall[name])) for name in searchers}


def main(workspace: str, questions: str, count: str = "100") -> None:
    rows = [json.loads(line) for line in Path(questions).read_text(encoding="utf-8").splitlines()]
    with Evigraph(workspace) as graph, closing(connect(graph.settings)) as database:
        retriever = HybridCypherRetriever(database.driver, "passage_meaning", "passage_words", HITS)
        quick = {
            "neo4j-graphrag": partial(theirs, graph, retriever),
            "hybrid": partial(ours, graph, "hybrid"),
        }
        slow = {mode: partial(ours, graph, mode) for mode in ("reranked", "graph")}
        for searchers in (quick, slow):
            measure(searchers, rows[-int(count) :])
            for name, (seconds, recall) in measure(searchers, rows[: int(count)]).items():
                print(f"{name:16}{1000 * seconds:8.1f} ms   recall@{K} {100 * recall:.1f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
