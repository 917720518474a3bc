"""Lists the entities, and finds the one that a person means."""

import datetime
from dataclasses import dataclass, replace

from ...core.choices import choose
from ...core.errors import NotFoundError, UsageError
from ...core.extraction import EntityType
from ..database import Graph, Row
from ..paging import Page, read_page
from .evidence import Node, Relationship, node, read_relationships
from .findings import Finding, list_findings

ROWS_OF_A_PART = 50


@dataclass(frozen=True)
class EntitySummary:
    """`documents` counts those that name it, and `mentions` the passages.

    `confidence` is that of its surest mention. It was first and last seen on the dates of those documents.
    """

    id: str
    name: str
    type: EntityType
    aliases: list[str]
    documents: int
    mentions: int | None
    salience: float | None
    confidence: float | None
    first_seen: datetime.date | None
    last_seen: datetime.date | None


@dataclass(frozen=True)
class Naming:
    """A document that names an entity, and in how many passages."""

    document: str
    document_id: str
    passages: int


@dataclass(frozen=True)
class EntityDetails(EntitySummary):
    """Each list has 50 at most: the surest relationships, most salient findings and fullest sources."""

    relationships: list[Relationship]
    findings: list[Finding]
    named_in: list[Naming]


def list_entities(
    graph: Graph, name: str | None, type: str | None, document: str | None, offset: int, limit: int
) -> Page[EntitySummary]:
    """The most salient come first. Amounts and dates are left out unless `name` or `type` is given."""
    type = type and choose(EntityType, type, "entity type").value
    page = read_page(
        graph, "exploration/entities", offset, limit, name=name or None, type=type or None, document=document
    )
    return page.holding([_summary(row) for row in page])


def entity_details(graph: Graph, id: str) -> EntityDetails:
    rows = graph.read("exploration/entity", id=id, most=ROWS_OF_A_PART)
    if not rows:
        raise _not_found(graph, id)
    related = graph.read("exploration/neighbours", ids=[id], types=None, most=ROWS_OF_A_PART)
    return EntityDetails(
        **vars(_summary(rows[0]["entity"])),
        relationships=read_relationships(graph, related),
        findings=list_findings(graph, entity=id, offset=0, limit=ROWS_OF_A_PART).items,
        named_in=[Naming(**each) for each in rows[0]["named_in"]],
    )


def find_entity(graph: Graph, reference: str) -> Node:
    """By its id or a former one, else its name, else another of its spellings."""
    rows = graph.read("exploration/entity_by_id", id=reference)
    rows = rows or graph.read("exploration/entities_by_name", name=reference)
    rows = [row for row in rows if row["entity"]["name"].casefold() == reference.casefold()] or rows
    if not rows:
        raise _not_found(graph, reference)
    if len(rows) > 1:
        candidates = "".join(map(_candidate, rows))
        raise UsageError(f"{len(rows)} entities are called {reference}. Give one of these ids:{candidates}")
    return node(rows[0]["entity"])


def _candidate(row: Row) -> str:
    entity = row["entity"]
    return f"\n  {entity['id']}  {entity['name']} ({', '.join([entity['type'], *row['employers']])})"


def _summary(row: Row) -> EntitySummary:
    return replace(EntitySummary(**row), type=EntityType(row["type"]))


def _not_found(graph: Graph, reference: str) -> NotFoundError:
    return NotFoundError(f"The workspace {graph.workspace} has no entity {reference}. List the entities.")
