"""Lists the findings, and the cross-references between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ...core.choices import choose
from ...core.errors import NotFoundError
from ...core.extraction import Tier
from ..crossref.reviews import Review
from ..database import Graph, Row
from ..paging import Page, read_page
from .evidence import Evidence, Node, evidence_from, node


class CrossReferenceType(StrEnum):
    CONTRADICTS = "CONTRADICTS"
    QUALIFIES = "QUALIFIES"
    EXTENDS = "EXTENDS"
    AGREES = "AGREES"


@dataclass(frozen=True)
class Finding:
    """A claim with its quote. It is disputed if another finding contradicts it."""

    id: str
    claim: str
    tier: Tier
    salience: float
    is_disputed: bool
    about: list[Node]
    evidence: Evidence


@dataclass(frozen=True)
class CrossReference:
    """What the later finding does to the earlier one. A conflict between versions is a change."""

    type: CrossReferenceType
    confidence: float
    explanation: str
    method: str
    later: Finding
    earlier: Finding
    id: str
    is_change: bool
    review: Review | None


def list_findings(
    graph: Graph,
    *,
    text: str | None = None,
    document: str | None = None,
    entity: str | None = None,
    tier: str | None = None,
    disputed: bool | None = None,
    offset: int,
    limit: int,
) -> Page[Finding]:
    """List findings, the most salient first. `document` and `entity` are ids."""
    page = read_page(
        graph,
        "exploration/findings",
        offset,
        limit,
        text=text,
        document=document,
        entity=entity,
        tier=choose(Tier, tier, "tier").value if tier else None,
        disputed=disputed,
    )
    found = read_findings(graph, [row["id"] for row in page])
    return page.holding([found[row["id"]] for row in page if row["id"] in found])


def read_finding(graph: Graph, id: str) -> Finding:
    found = read_findings(graph, [id])
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no finding {id}. List the findings.")
    return found[id]


def list_cross_references(
    graph: Graph,
    *,
    type: str | None,
    document: str | None,
    entity: str | None,
    finding: str | None,
    dismissed: bool = False,
    offset: int,
    limit: int,
) -> Page[CrossReference]:
    """List links, the surest and most salient first. The ids may fit either end."""
    page = read_page(
        graph,
        "exploration/cross_references",
        offset,
        limit,
        type=choose(CrossReferenceType, type, "type of cross-reference").value if type else None,
        document=document,
        entity=entity,
        finding=finding,
        dismissed=dismissed,
    )
    return page.holding(read_links(graph, [(row["later"], row["earlier"]) for row in page]))


def read_links(graph: Graph, ends: Sequence[Sequence[str]]) -> list[CrossReference]:
    """Read links by the ids of their (later, earlier) findings, without any removed in the meantime."""
    rows = {(row["later"], row["earlier"]): row for row in graph.read("exploration/links", ends=ends)}
    found = read_findings(graph, [id for pair in rows for id in pair])
    whole = [rows[a, b] for a, b in ends if (a, b) in rows and a in found and b in found]
    return [_cross_reference(row, found) for row in whole]


def read_findings(graph: Graph, ids: list[str]) -> dict[str, Finding]:
    return {row["id"]: _finding(row) for row in graph.read("exploration/findings_by_id", ids=ids)}


def _finding(row: Row) -> Finding:
    typed = {
        "tier": Tier(row["tier"]),
        "about": [node(each) for each in row["about"]],
        "evidence": evidence_from(row["evidence"]),
    }
    return Finding(**row | typed)


def _cross_reference(row: Row, findings: dict[str, Finding]) -> CrossReference:
    typed = {
        "review": row["review"] and Review(row["review"]),
        "type": CrossReferenceType(row["type"]),
        "later": findings[row["later"]],
        "earlier": findings[row["earlier"]],
    }
    return CrossReference(**row | typed)
