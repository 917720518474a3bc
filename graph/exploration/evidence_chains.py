"""Evidence chains: paths of findings that agree with, extend, limit or contradict each other in turn."""

from dataclasses import dataclass

from ..database import Graph
from ..paging import require_between
from .findings import CrossReference, Finding, read_links

MOST_CHAINS = 100
STARTS_FOR_A_CHAIN = 3


@dataclass(frozen=True)
class EvidenceChain:
    """The first of `links` joins the first two `findings`, and so on."""

    findings: list[Finding]
    links: list[CrossReference]


def list_chains(graph: Graph, finding: str | None, document: str | None, limit: int) -> list[EvidenceChain]:
    """List chains, each of which reaches a finding that none before has. `finding` and `document` are ids."""
    require_between("limit", limit, 1, MOST_CHAINS)
    rows = graph.read(
        "exploration/evidence_chains", finding=finding, document=document, starts=limit * STARTS_FOR_A_CHAIN
    )
    reached: set[str] = set()
    paths = []
    for row in rows:
        if not reached.issuperset(row["findings"]) and (finding or len(row["links"]) > 1):
            reached.update(row["findings"])
            paths.append(row)
    chains = []
    for row in paths[:limit]:
        links = read_links(graph, row["links"])
        findings = {end.id: end for link in links for end in (link.later, link.earlier)}
        if len(links) == len(row["links"]):  # or a document was removed in the meantime
            chains.append(EvidenceChain([findings[id] for id in row["findings"]], links))
    return chains
