"""The tools that find passages and entities."""

from pydantic import Field

from ....core.errors import NotFoundError
from ....core.extraction import Relation
from ....graph.exploration import connections
from ....graph.exploration.entities import entity_details, find_entity, list_entities
from ....graph.exploration.evidence import Relationship
from ...answers.quotes import quote_at
from ...retrieval.results import Mode
from ...retrieval.search import search
from .context import Arguments, Result, ToolContext

ENTITIES = 3
ROWS_AN_ENTITY = 12
RELATIONSHIPS = 60


class VectorSearch(Arguments):
    """Finds the passages that bear on a query, by meaning, keywords and the entities that join them."""

    query: str
    k: int = Field(default=5, ge=1, le=20, description="How many passages.")


class EntityLookup(Arguments):
    """Finds a person, organisation, project, place or concept, with its relationships and findings."""

    name: str = Field(min_length=1, description="Any spelling of the name, or a part of one.")
    type: str | None = Field(default=None, description="Such as PERSON or ORGANIZATION.")


class GraphTraverse(Arguments):
    """Follows the stated relationships from an entity, the nearest first."""

    entity: str = Field(description="Its name or its id.")
    hops: int = Field(default=3, ge=1, le=connections.DEEPEST_NEIGHBOURHOOD)
    relationships: list[Relation] = Field(default=[], description="Only these types.")


def vector_search(context: ToolContext, asked: VectorSearch) -> Result:
    hits = search(context.graph, context.settings, asked.query, asked.k, Mode.GRAPH, context.filters)
    passages = [
        {"title": passage.title, "quotes": [quote_at(passage, *place) for place in passage.sentences]}
        for passage in context.index.passages(hit.passage for hit in hits)
    ]
    return {"passages": passages}


def entity_lookup(context: ToolContext, asked: EntityLookup) -> Result:
    found = list(list_entities(context.graph, asked.name, asked.type, None, 0, 100))
    if not found:
        raise NotFoundError(f"No entity is called {asked.name}. Try a part of the name, or a search.")
    found.sort(key=lambda entity: asked.name.casefold() not in map(str.casefold, entity.aliases))
    return {"entities": [_described(context, entity.id) for entity in found[:ENTITIES]]}


def graph_traverse(context: ToolContext, asked: GraphTraverse) -> Result:
    start = find_entity(context.graph, asked.entity)
    around = connections.neighbourhood(context.graph, start, asked.hops, asked.relationships, RELATIONSHIPS)
    steps = _steps(context, around.relationships)
    return {"entity": start.name, "relationships": steps, "truncated": around.truncated}


def _described(context: ToolContext, id: str) -> Result:
    entity = entity_details(context.graph, id)
    findings = [
        {"claim": finding.claim, "tier": finding.tier, "disputed": finding.is_disputed, "quotes": quotes}
        for finding in entity.findings
        if (quotes := context.quotes([finding.evidence]))
    ]
    return {
        "id": entity.id,
        "name": entity.name,
        "type": entity.type,
        "aliases": entity.aliases,
        "relationships": _steps(context, entity.relationships)[:ROWS_AN_ENTITY],
        "findings": findings[:ROWS_AN_ENTITY],
    }


def _steps(context: ToolContext, relationships: list[Relationship]) -> list[Result]:
    context.index.passages(quote.passage for each in relationships for quote in each.evidence)  # in one query
    return [
        {"from": each.start.name, "relation": _wording(each), "to": each.end.name, "quotes": quotes[:2]}
        for each in relationships
        if (quotes := context.quotes(each.evidence))
    ]


def _wording(relationship: Relationship) -> str:
    if relationship.type is Relation.RELATED_TO and relationship.label:
        return relationship.label
    wording = relationship.type.lower().replace("_", " ")
    return f"{wording} ({relationship.label})" if relationship.label else wording
