"""The quotes behind findings and stated relationships."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ...core.extraction import EntityType, Relation
from ...core.pages import unflattened
from ...core.tables import PageBox
from ..database import Graph, Row

QUOTES_A_RELATIONSHIP = 3


@dataclass(frozen=True)
class Evidence:
    """A quote: the text of the passage with the id `passage`, from `start` to `end`."""

    document: str
    document_id: str
    page: int | None
    section: str | None
    quote: str
    passage: str
    start: int
    end: int
    boxes: tuple[PageBox, ...] = field(default=(), kw_only=True)
    model_read: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Node:
    """An end of a relationship. An entity of the type DOCUMENT is a work that is only cited."""

    id: str
    name: str
    kind: Literal["entity", "document"]
    type: EntityType


@dataclass(frozen=True)
class Relationship:
    """`evidence` has the first three of its `citations`, and `count` is that of the documents behind it.

    `since`, `until` and `ended` are set where a document says when it held.
    """

    start: Node
    type: Relation
    label: str | None
    end: Node
    confidence: float
    citations: int
    evidence: list[Evidence]
    count: int = 1
    since: datetime.date | None = None
    until: datetime.date | None = None
    ended: bool = False


def evidence_from(citation: Row) -> Evidence:
    placed = {"boxes": unflattened(citation["boxes"]), "model_read": bool(citation["model_read"])}
    return Evidence(**citation | placed)


def read_evidence(graph: Graph, citations: Iterable[str]) -> dict[str, Evidence]:
    rows = graph.read("exploration/evidence", ids=sorted(set(citations)))
    return {row["id"]: evidence_from(row["evidence"]) for row in rows}


def read_relationships(graph: Graph, rows: list[Row]) -> list[Relationship]:
    """Build relationships with their quotes from rows of {start, relationship, end}, in order."""
    cited = [row["relationship"]["citations"][:QUOTES_A_RELATIONSHIP] for row in rows]
    evidence = read_evidence(graph, (id for ids in cited for id in ids))
    return [
        _relationship(row, [evidence[id] for id in ids if id in evidence])
        for row, ids in zip(rows, cited, strict=True)
    ]


def node(properties: Row) -> Node:
    if properties.get("type"):
        return Node(properties["id"], properties["name"], "entity", EntityType(properties["type"]))
    return Node(properties["id"], properties["name"], "document", EntityType.DOCUMENT)


def _relationship(row: Row, evidence: list[Evidence]) -> Relationship:
    stated = row["relationship"]
    return Relationship(
        start=node(row["start"]),
        type=Relation(stated["type"]),
        label=stated.get("label") or ", ".join(stated.get("roles", ())) or None,
        end=node(row["end"]),
        confidence=stated["confidence"],
        citations=len(stated["citations"]),
        evidence=evidence,
        **{name: stated[name] for name in ("count", "since", "until", "ended") if name in stated},
    )
