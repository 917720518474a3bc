"""Lists the entities, and finds the one that a person means."""

import datetime
from dataclasses import dataclass, replace

from ...core.choices import choose
from ...core.errors import NotFoundError, UsageError
from ...core.extraction import EntityType
from ..database import Graph, Row
from ..paging import Page, read_page
from .evidence import Node, Relationship, read_relationships
from .findings import Finding, list_findings
from .names import Candidate, called, candidate, candidates, name_patterns

ROWS_OF_A_PART = 50
FEW_OF_A_SORT = 10


@dataclass(frozen=True)
class EntitySummary:
    """An entity in a list.

    `documents` counts those that name it, and `mentions` the passages. `confidence` is that of its surest
    mention. It was first and last seen on the dates of those documents.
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
    """An entity with what is known of it.

    Each list has its first 50, of `relationship_count`, `finding_count` and `documents`.
    """

    relationships: list[Relationship]
    findings: list[Finding]
    named_in: list[Naming]
    relationship_count: int
    finding_count: int


def list_entities(
    graph: Graph, name: str | None, type: str | None, document: str | None, offset: int, limit: int
) -> Page[EntitySummary]:
    """List entities, the most salient first. Amounts and dates come only if `name` or `type` is given."""
    type = type and choose(EntityType, type, "entity type").value
    wanted = {"name": name or None, "patterns": name_patterns(name or ""), "type": type or None}
    page = read_page(graph, "exploration/entities", offset, limit, document=document, **wanted)
    return page.holding([_summary(row) for row in page])


def entity_details(graph: Graph, id: str) -> EntityDetails:
    rows = graph.read("exploration/entity", id=id)
    if not rows:
        raise _not_found(graph, id)
    relationships = relationships_of(graph, id, 0, ROWS_OF_A_PART)
    findings = list_findings(graph, entity=id, offset=0, limit=ROWS_OF_A_PART)
    return EntityDetails(
        **vars(_summary(rows[0]["entity"])),
        relationships=relationships.items,
        findings=findings.items,
        named_in=named_in(graph, id, 0, ROWS_OF_A_PART).items,
        relationship_count=relationships.total,
        finding_count=findings.total,
    )


def relationships_of(graph: Graph, id: str, offset: int, limit: int) -> Page[Relationship]:
    """List an entity's relationships, first its own, such as a person's employer and manager."""
    page = read_page(graph, "exploration/relationships_of", offset, limit, id=id, few=FEW_OF_A_SORT)
    return page.holding(read_relationships(graph, page.items))


def named_in(graph: Graph, id: str, offset: int, limit: int) -> Page[Naming]:
    page = read_page(graph, "exploration/named_in", offset, limit, id=id)
    return page.holding([Naming(**row) for row in page])


def entities_meant(graph: Graph, reference: str) -> list[Candidate]:
    """Find the entities that a reference means: by an id or a former one, else by a whole name."""
    by_id = [candidate(row) for row in graph.read("exploration/entity_by_id", id=reference)]
    return by_id or called(candidates(graph, reference), reference)


def find_entity(graph: Graph, reference: str) -> Node:
    """The one entity with this id or name. Raises if there are several."""
    found = entities_meant(graph, reference)
    if not found:
        raise _not_found(graph, reference)
    if len(found) > 1:
        choices = "".join(map(_choice, found))
        raise UsageError(f"{len(found)} entities are called {reference}. Give one of these ids:{choices}")
    return found[0].entity


def _choice(each: Candidate) -> str:
    return f"\n  {each.entity.id}  {each.entity.name} ({', '.join([each.entity.type, *each.employers])})"


def _summary(row: Row) -> EntitySummary:
    return replace(EntitySummary(**row), type=EntityType(row["type"]))


def _not_found(graph: Graph, reference: str) -> NotFoundError:
    return NotFoundError(f"The workspace {graph.workspace} has no entity {reference}. List the entities.")
