"""The documents that have most to do with one document, and why."""

from dataclasses import dataclass
from typing import Literal

from ..database import Graph, Row
from ..paging import Page, read_page
from .evidence import QUOTES_A_RELATIONSHIP, Evidence, Node, node, read_evidence

# An entity that is named more often than this, by passages and documents together, relates nothing.
HUB_MENTIONS = 1000
ENTITIES_SHOWN = 10


@dataclass(frozen=True)
class DocumentLink:
    """A link between two documents.

    It is outgoing if it starts at the document asked about. A duplicate has no quote.
    """

    type: Literal["REFERENCES", "SUPERSEDES", "DUPLICATES"]
    direction: Literal["outgoing", "incoming"]
    evidence: list[Evidence]


@dataclass(frozen=True)
class RelatedDocument:
    """A document that is tied to another.

    `shared_entities` has the ten rarest. `contradictions` are among the `cross_references`.
    """

    document: str
    document_id: str
    title: str
    score: float
    links: list[DocumentLink]
    cross_references: int
    contradictions: int
    shared_entities: list[Node]


def related_documents(graph: Graph, id: str, offset: int, limit: int) -> Page[RelatedDocument]:
    page = read_page(
        graph,
        "exploration/related_documents",
        offset,
        limit,
        id=id,
        hub=HUB_MENTIONS,
        entities=ENTITIES_SHOWN,
        quotes=QUOTES_A_RELATIONSHIP,
    )
    cited = [id for row in page for link in row["links"] for id in link["citations"]]
    evidence = read_evidence(graph, cited)
    return page.holding([_related(row, evidence) for row in page])


def _related(row: Row, evidence: dict[str, Evidence]) -> RelatedDocument:
    links = [
        DocumentLink(
            link["type"], link["direction"], [evidence[id] for id in link["citations"] if id in evidence]
        )
        for link in row["links"]
    ]
    typed = {"links": links, "shared_entities": [node(each) for each in row["shared_entities"]]}
    return RelatedDocument(**row | typed)
