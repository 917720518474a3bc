"""Lists the findings, and the cross-references between them."""

from dataclasses import dataclass
from enum import StrEnum

from ...core.choices import choose
from ...core.errors import NotFoundError
from ...core.extraction import Tier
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
    """It is disputed if another finding contradicts it."""

    id: str
    claim: str
    tier: Tier
    salience: float
    is_disputed: bool
    about: list[Node]
    evidence: Evidence


@dataclass(frozen=True)
class CrossReference:
    """What the later finding does to the earlier one."""

    type: CrossReferenceType
    confidence: float
    explanation: str
    method: str
    later: Finding
    earlier: Finding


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
    """The most salient come first. `document` and `entity` are ids."""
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
    found = _read(graph, [row["id"] for row in page])
    return page.holding([found[row["id"]] for row in page if row["id"] in found])


def read_finding(graph: Graph, id: str) -> Finding:
    found = _read(graph, [id])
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
    offset: int,
    limit: int,
) -> Page[CrossReference]:
    """The surest and most salient come first. The ids may fit either end."""
    page = read_page(
        graph,
        "exploration/cross_references",
        offset,
        limit,
        type=choose(CrossReferenceType, type, "type of cross-reference").value if type else None,
        document=document,
        entity=entity,
        finding=finding,
    )
    found = _read(graph, [row[end] for row in page for end in ("later", "earlier")])
    # A document may have been removed between the two queries.
    whole = [row for row in page if row["later"] in found and row["earlier"] in found]
    return page.holding([_cross_reference(row, found) for row in whole])


def _read(graph: Graph, ids: list[str]) -> dict[str, Finding]:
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
        "type": CrossReferenceType(row["type"]),
        "later": findings[row["later"]],
        "earlier": findings[row["earlier"]],
    }
    return CrossReference(**row | typed)
