"""The methods of `Evigraph` that decide which names are one entity."""

from typing import Annotated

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
from ..arguments import Document, Entity, Limit, MaxCost, Offset, OfType
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods

MOST_CASES_SETTLED = 100  # over REST, where the caller waits for Gemini


class Resolving(Methods):
    @operation(READER, "POST /entity-matches", command="entities match")
    def match_names(
        self, a: str, b: str, type: Annotated[str, Argument(choices=EntityType, flags="--type")]
    ) -> Match:
        """Say whether two names would be one entity, and why. Needs no database, and changes nothing."""
        return match_given(a, b, type)

    @operation(READER, "GET /entity-reviews", command="entities review", name="list_review_cases")
    def review_entities(
        self, *, type: OfType = None, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
    ) -> Page[ReviewCase]:
        """List the pairs of entities that may be one, the most alike first."""
        chosen = choose(EntityType, type, "entity type") if type else None
        return review_cases(self._graph, chosen, offset, limit)

    @operation(
        EDITOR,
        "POST /entity-reviews/settle",
        command="entities settle",
        wrap="settlements",
        name="settle_review_cases",
    )
    def settle_entities(
        self,
        *,
        type: OfType = None,
        offset: Offset = 0,
        limit: Annotated[Limit, Argument("The most cases to take.", most=MOST_CASES_SETTLED)] = DEFAULT_ROWS,
        max_cost: MaxCost = None,
    ) -> list[Settlement]:
        """Have Gemini decide the review cases of which it is sure. Sending it the text must be agreed to."""
        cases = self.review_entities(type=type, offset=offset, limit=limit).items
        if not cases:
            return []
        settled = settling.settle(self._graph, self.settings, cases, max_cost)
        cross_reference_again(self._graph, self.settings)
        return settled

    @operation(EDITOR, "POST /entities/{entity_id}/merge", command="entities merge", status=201)
    def merge_entities(
        self, entity: Entity, other: Annotated[Entity, Argument(field="other_entity_id")]
    ) -> EntityDecision:
        """Make two entities one, under the name of the first. The other's id leads there from then on."""
        ends = [(find_entity(self._graph, each).id, each) for each in (entity, other)]
        return self._followed_up(decisions.decide(self._graph, "merge", *ends))

    @operation(EDITOR, command="entities split")
    @operation(
        EDITOR,
        "POST /entities/{entity_id}/split/{document_id}",
        status=201,
        fixed={"other": None},
        name="split_entity_in_document",
        help="Say that in this document the entity's name means something else.",
    )
    def split_entity(
        self,
        entity: Annotated[str, Argument("An entity. By itself: the spelling that is to leave one.")],
        other: Annotated[str | None, Argument("One of its spellings, or another entity.")] = None,
        *,
        document: Annotated[Document | None, Argument("In this one the name means something else.")] = None,
    ) -> EntityDecision:
        """Keep two names apart."""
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

    @operation(READER, "GET /entity-decisions", command="entities decisions")
    def entity_decisions(self) -> list[EntityDecision]:
        """List the merges and splits, people's first."""
        return decisions.list_decisions(self._graph)

    @operation(EDITOR, "DELETE /entity-decisions/{entity_decision_id}", command="entities undo")
    def undo_entity_decision(
        self, id: Annotated[str, Argument("From `entities decisions`.")]
    ) -> EntityDecision:
        """Take back a merge or a split, as if it had never been made."""
        return self._followed_up(decisions.undo(self._graph, id))

    def _followed_up(self, decision: EntityDecision) -> EntityDecision:
        """Cross-reference again: findings are compared by their subjects, which may have changed."""
        cross_reference_again(self._graph, self.settings)
        return decision
