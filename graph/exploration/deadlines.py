"""The deadlines that lie ahead."""

import datetime
from dataclasses import dataclass

from ..database import Graph
from .evidence import Evidence, Node, node, read_evidence


@dataclass(frozen=True)
class Deadline:
    """A stated deadline. `written` is the date as a document gives it, which may be a month or a quarter."""

    subject: Node
    date: datetime.date
    written: str
    evidence: Evidence


def coming_deadlines(graph: Graph, today: datetime.date, most: int) -> list[Deadline]:
    """The soonest first, without those that only replaced documents give."""
    rows = graph.read("exploration/deadlines", today=today, most=most)
    evidence = read_evidence(graph, [row["citation"] for row in rows])
    return [
        Deadline(node(row["subject"]), row["date"], row["written"], evidence[row["citation"]])
        for row in rows
        if row["citation"] in evidence
    ]
