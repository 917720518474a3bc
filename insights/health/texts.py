"""Reads the documents' text. Each version is measured once, and the counts are kept on its Health node."""

import json
from dataclasses import asdict
from itertools import islice

from ...core import progress
from ...core.batches import batched
from ...core.ids import make_id
from ...graph.database import Graph, Row
from ...graph.documents.upkeep import health_id
from ...graph.exploration.evidence import Evidence
from .measures import VERSION, Measures, gaps, measure

DOCUMENTS_AT_A_TIME = 20
MOST_GAPS = 20


def measures_of(graph: Graph, ids: list[str] | None) -> dict[str, Measures]:
    """Get the text measures of these documents, or of all, and compute those that are missing."""
    measures, unmeasured = {}, []
    for row in graph.read("health/measures", ids=ids):
        version = make_id(VERSION, *row["version"])
        if row["measured"] == version:
            measures[row["id"]] = Measures(**json.loads(row["measures"]))
        else:
            unmeasured.append((row["id"], version))
    if len(unmeasured) <= DOCUMENTS_AT_A_TIME:
        return measures | _measure(graph, dict(unmeasured))
    with progress.task("Scoring", len(unmeasured)) as task:
        for batch in map(dict, batched(unmeasured, DOCUMENTS_AT_A_TIME)):
            measures |= _measure(graph, batch)
            task.advance(len(batch))
    return measures


def read_gaps(graph: Graph, id: str, name: str) -> list[Evidence]:
    passages = [each for row in graph.read("health/texts", ids=[id]) for each in row["passages"]]
    found = (_evidence(name, id, each, gap.start, gap.end) for each in passages for gap in gaps(each))
    return list(islice(found, MOST_GAPS))


def _measure(graph: Graph, versions: dict[str, str]) -> dict[str, Measures]:
    if not versions:
        return {}
    texts = graph.read("health/texts", ids=list(versions))
    measures = {row["id"]: measure(row["passages"], row["names"]) for row in texts}
    rows = [
        {"id": health_id(id), "document": id, "measured": versions[id], "measures": json.dumps(asdict(each))}
        for id, each in sorted(measures.items())
    ]
    graph.record("health/save_measures", rows=rows)
    return measures


def _evidence(name: str, id: str, passage: Row, start: int, end: int) -> Evidence:
    quote = passage["text"][start:end]
    return Evidence(name, id, passage["page"], passage["section"], quote, passage["id"], start, end)
