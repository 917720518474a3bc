"""The methods of `Evigraph` that decide which names are one entity."""

from pathlib import Path

from ...core.choices import choose
from ...core.errors import UsageError
from ...core.extraction import EntityType
from ...graph.crossref.pending import cross_reference_again
from ...graph.documents import catalogue
from ...graph.exploration.entities import find_entity
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.resolution import decisions, settling
from ...graph.resolution.decisions import EntityDecision
from ...graph.resolution.matching import Match, match_given
from ...graph.resolution.review import ReviewCase, review_cases
from ...graph.resolution.settling import Settlement
from ...graph.resolution.subjects import has_spelling
from .base import Methods


class Resolving(Methods):
    def match_names(self, a: str, b: str, type: str) -> Match:
        """Whether these names would be one entity, and why. Needs no database."""
        return match_given(a, b, type)

    def review_entities(
        self, *, type: str | None = None, offset: int = 0, limit: int = DEFAULT_ROWS
    ) -> Page[ReviewCase]:
        """The pairs of entities that may be one, the most alike first."""
        chosen = choose(EntityType, type, "entity type") if type else None
        return review_cases(self._graph, chosen, offset, limit)

    def settle_entities(
        self,
        *,
        type: str | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
        max_cost: float | None = None,
    ) -> list[Settlement]:
        """Have Gemini decide these review cases, where it is sure."""
        cases = self.review_entities(type=type, offset=offset, limit=limit).items
        if not cases:
            return []
        settled = settling.settle(self._graph, self.settings, cases, max_cost)
        cross_reference_again(self._graph, self.settings)
        return settled

    def merge_entities(self, entity: str, other: str) -> EntityDecision:
        """Make two entities one, under the name of the first."""
        ends = [(find_entity(self._graph, each).id, each) for each in (entity, other)]
        return self._followed_up(decisions.decide(self._graph, "merge", *ends))

    def split_entity(
        self, entity: str, other: str | None = None, *, document: str | Path | None = None
    ) -> EntityDecision:
        """Keep an entity apart from `other`, which is one of its own spellings or another entity.

        With `document` instead: in that document the name means something else.
        With neither, `entity` is a spelling, which leaves the entity that has it.
        """
        graph = self._graph
        id = find_entity(graph, entity).id
        if document is not None:
            if other is not None:
                raise UsageError("Give either another name or a document.")
            key = catalogue.find_one(graph, str(document)).key
            return self._followed_up(decisions.set_apart(graph, id, key))
        if other is None:
            return self._followed_up(decisions.decide(graph, "split", (id, None), (id, entity)))
        is_own = graph.reading(lambda transaction: has_spelling(transaction, id, other))
        other_id = id if is_own else find_entity(graph, other).id
        return self._followed_up(decisions.decide(graph, "split", (id, entity), (other_id, other)))

    def entity_decisions(self) -> list[EntityDecision]:
        """The merges and splits, people's first."""
        return decisions.list_decisions(self._graph)

    def undo_entity_decision(self, id: str) -> EntityDecision:
        return self._followed_up(decisions.undo(self._graph, id))

    def _followed_up(self, decision: EntityDecision) -> EntityDecision:
        """Findings are compared by their subjects, which may have changed."""
        cross_reference_again(self._graph, self.settings)
        return decision
