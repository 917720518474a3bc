"""The methods of `Evigraph` that explore the graph. An entity is given by its id or any of its spellings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ...core.extraction import Relation, Tier
from ...graph.documents import catalogue
from ...graph.exploration import connections, entities, findings, related, statistics, timelines
from ...graph.exploration.connections import (
    DEEPEST_NEIGHBOURHOOD,
    LONGEST_PATH,
    MOST_PATHS,
    EntityPath,
    Neighbourhood,
)
from ...graph.exploration.entities import EntityDetails, EntitySummary, find_entity
from ...graph.exploration.evidence import Relationship
from ...graph.exploration.findings import CrossReference, CrossReferenceType, Finding
from ...graph.exploration.related import RelatedDocument
from ...graph.exploration.statistics import Statistics
from ...graph.exploration.timelines import Moment
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.topics.listing import Topic, list_topics
from ..arguments import Dismissed, Document, Entity, Limit, OfDocument, OfEntity, Offset, OfType
from ..operation import READER, Argument, operation
from .base import Methods, several


class Exploring(Methods):
    @operation(READER, "GET /entities", command="entities list")
    def entities(
        self,
        name: Annotated[str | None, Argument("A part of any of its spellings.")] = None,
        *,
        type: OfType = None,
        document: OfDocument = None,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[EntitySummary]:
        """List the entities, the most salient first. The types money and date give amounts and dates."""
        return entities.list_entities(self._graph, name, type, self._document_id(document), offset, limit)

    @operation(READER, "GET /entities/{entity_id}", command="entities show")
    def entity(self, entity: Entity) -> EntityDetails:
        """Show an entity's relationships, the findings about it, and the documents that name it."""
        return entities.entity_details(self._graph, find_entity(self._graph, entity).id)

    @operation(READER, "GET /entities/{entity_id}/relationships", command="entities relationships")
    def relationships(
        self, entity: Entity, *, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
    ) -> Page[Relationship]:
        """List all of an entity's relationships, its own first."""
        return entities.relationships_of(self._graph, find_entity(self._graph, entity).id, offset, limit)

    @operation(READER, "GET /entities/{entity_id}/timeline", command="entities timeline")
    def timeline(self, entity: Entity, *, offset: Offset = 0, limit: Limit = DEFAULT_ROWS) -> Page[Moment]:
        """List what the documents say of an entity by date, the latest first."""
        return timelines.timeline(self._graph, find_entity(self._graph, entity).id, offset, limit)

    @operation(READER, "GET /topics", command="topics")
    def topics(self) -> list[Topic]:
        """Group the documents by topic, each with its main entities and open conflicts."""
        return list_topics(self._graph)

    @operation(READER, "GET /entities/{entity_id}/neighbourhood")
    def neighbourhood(
        self,
        entity: Entity,
        *,
        depth: Annotated[int, Argument(least=1, most=DEEPEST_NEIGHBOURHOOD)] = 1,
        types: Annotated[Sequence[str], Argument("Follow only these.", choices=Relation, field="type")] = (),
        limit: Limit = DEFAULT_ROWS,
    ) -> Neighbourhood:
        """Give the stated relationships around an entity, the nearest first, past no hub, amount or date."""
        return connections.neighbourhood(
            self._graph, find_entity(self._graph, entity), depth, several(types), limit
        )

    @operation(READER, "GET /entities/{entity_id}/paths/{other_entity_id}", wrap="paths")
    def paths(
        self,
        start: Entity,
        end: Entity,
        *,
        depth: Annotated[int, Argument(least=1, most=LONGEST_PATH)] = 4,
        limit: Annotated[Limit, Argument(most=MOST_PATHS)] = 5,
    ) -> list[EntityPath]:
        """Find the shortest chains of stated relationships between two entities."""
        graph = self._graph
        return connections.paths(graph, find_entity(graph, start), find_entity(graph, end), depth, limit)

    @operation(READER, "GET /documents/{document_id}/related")
    def related_documents(
        self, document: Document, *, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
    ) -> Page[RelatedDocument]:
        """List the documents that share links, cross-references or entities with one, the closest first."""
        found = catalogue.find_one(self._graph, str(document))
        return related.related_documents(self._graph, found.id, offset, limit)

    @operation(READER, "GET /findings")
    def findings(
        self,
        text: Annotated[str | None, Argument("A part of the claim.")] = None,
        *,
        document: OfDocument = None,
        entity: OfEntity = None,
        tier: Annotated[str | None, Argument(choices=Tier)] = None,
        disputed: bool | None = None,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[Finding]:
        """List the findings, the most salient first."""
        return findings.list_findings(
            self._graph,
            text=text,
            document=self._document_id(document),
            entity=self._entity_id(entity),
            tier=tier,
            disputed=disputed,
            offset=offset,
            limit=limit,
        )

    @operation(READER, "GET /findings/{finding_id}")
    def finding(self, id: str) -> Finding:
        """Show a finding, with its quote."""
        return findings.read_finding(self._graph, id)

    @operation(READER, "GET /cross-references", command="cross-references list")
    def cross_references(
        self,
        type: Annotated[str | None, Argument(choices=CrossReferenceType)] = None,
        *,
        document: OfDocument = None,
        entity: OfEntity = None,
        finding: Annotated[
            str | None, Argument("Only this finding's, by its id.", field="finding_id")
        ] = None,
        dismissed: Dismissed = False,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[CrossReference]:
        """List the links with both quotes, the surest and most salient first. A filter may fit either end."""
        return findings.list_cross_references(
            self._graph,
            type=type,
            document=self._document_id(document),
            entity=self._entity_id(entity),
            finding=None if finding is None else self.finding(finding).id,
            dismissed=dismissed,
            offset=offset,
            limit=limit,
        )

    @operation(READER, "GET /statistics")
    def statistics(self) -> Statistics:
        """Count what the workspace holds."""
        return statistics.statistics(self._graph)

    def _document_id(self, document: str | Path | None) -> str | None:
        return None if document is None else catalogue.find_one(self._graph, str(document)).id

    def _entity_id(self, entity: str | None) -> str | None:
        return None if entity is None else find_entity(self._graph, entity).id
