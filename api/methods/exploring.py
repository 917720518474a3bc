"""The methods of `Evigraph` that explore the graph. An entity is given by its id or any of its spellings."""

from collections.abc import Sequence
from pathlib import Path

from ...graph.documents import catalogue
from ...graph.exploration import connections, entities, findings, related, statistics
from ...graph.exploration.connections import EntityPath, Neighbourhood
from ...graph.exploration.entities import EntityDetails, EntitySummary, find_entity
from ...graph.exploration.findings import CrossReference, Finding
from ...graph.exploration.related import RelatedDocument
from ...graph.exploration.statistics import Statistics
from ...graph.paging import DEFAULT_ROWS, Page
from .base import Methods


class Exploring(Methods):
    def entities(
        self,
        name: str | None = None,
        *,
        type: str | None = None,
        document: str | Path | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[EntitySummary]:
        """`name` is a part of any spelling. The most salient come first."""
        return entities.list_entities(self._graph, name, type, self._document_id(document), offset, limit)

    def entity(self, entity: str) -> EntityDetails:
        return entities.entity_details(self._graph, find_entity(self._graph, entity).id)

    def neighbourhood(
        self, entity: str, *, depth: int = 1, types: Sequence[str] = (), limit: int = DEFAULT_ROWS
    ) -> Neighbourhood:
        """The stated relationships within `depth` steps, each with its quotes."""
        wanted = [types] if isinstance(types, str) else types
        return connections.neighbourhood(self._graph, find_entity(self._graph, entity), depth, wanted, limit)

    def paths(self, start: str, end: str, *, depth: int = 4, limit: int = 5) -> list[EntityPath]:
        """The shortest chains of stated relationships between two entities."""
        graph = self._graph
        return connections.paths(graph, find_entity(graph, start), find_entity(graph, end), depth, limit)

    def related_documents(
        self, document: str | Path, *, offset: int = 0, limit: int = DEFAULT_ROWS
    ) -> Page[RelatedDocument]:
        found = catalogue.find_one(self._graph, str(document))
        return related.related_documents(self._graph, found.id, offset, limit)

    def findings(
        self,
        text: str | None = None,
        *,
        document: str | Path | None = None,
        entity: str | None = None,
        tier: str | None = None,
        disputed: bool | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[Finding]:
        """`text` is a part of the claim. The most salient come first."""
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

    def finding(self, id: str) -> Finding:
        return findings.read_finding(self._graph, id)

    def cross_references(
        self,
        type: str | None = None,
        *,
        document: str | Path | None = None,
        entity: str | None = None,
        finding: str | None = None,
        dismissed: bool = False,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[CrossReference]:
        """A filter may fit either end. The surest and most salient come first."""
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

    def statistics(self) -> Statistics:
        return statistics.statistics(self._graph)

    def _document_id(self, document: str | Path | None) -> str | None:
        return None if document is None else catalogue.find_one(self._graph, str(document)).id

    def _entity_id(self, entity: str | None) -> str | None:
        return None if entity is None else find_entity(self._graph, entity).id
