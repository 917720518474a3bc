"""What the documents say of an entity, in order of time."""

import datetime
from dataclasses import dataclass

from ..database import Graph
from .evidence import Evidence, read_evidence

MOST_MOMENTS = 30
QUOTES_A_MOMENT = 2


@dataclass(frozen=True)
class Moment:
    """The date of a document that names the entity, or else a `deadline` of the entity's, as written."""

    date: datetime.date
    deadline: str | None
    document: str
    document_id: str
    evidence: list[Evidence]


def timeline(graph: Graph, entity: str) -> list[Moment]:
    """The latest first."""
    rows = graph.read("exploration/timeline", id=entity, most=MOST_MOMENTS, quotes=QUOTES_A_MOMENT)
    quotes = read_evidence(graph, (id for row in rows for id in row["citations"]))
    cited = [[quotes[id] for id in row.pop("citations") if id in quotes] for row in rows]
    return [Moment(**row, evidence=evidence) for row, evidence in zip(rows, cited, strict=True)]
