"""How much a workspace holds."""

from collections import defaultdict
from dataclasses import dataclass

from ..database import Graph


@dataclass(frozen=True)
class Statistics:
    workspace: str
    documents: int
    passages: int
    entities: int
    relationships: int
    findings: int
    cross_references: int
    documents_by_kind: dict[str, int]
    entities_by_type: dict[str, int]
    relationships_by_type: dict[str, int]
    findings_by_tier: dict[str, int]
    cross_references_by_type: dict[str, int]


def statistics(graph: Graph) -> Statistics:
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for row in graph.read("exploration/statistics"):
        counts[row["subject"]][row["sort"]] = row["count"]
    return Statistics(
        workspace=graph.workspace,
        documents=sum(counts["documents"].values()),
        passages=sum(counts["passages"].values()),
        entities=sum(counts["entities"].values()),
        relationships=sum(counts["relationships"].values()),
        findings=sum(counts["findings"].values()),
        cross_references=sum(counts["cross_references"].values()),
        documents_by_kind=counts["documents"],
        entities_by_type=counts["entities"],
        relationships_by_type=counts["relationships"],
        findings_by_tier=counts["findings"],
        cross_references_by_type=counts["cross_references"],
    )
