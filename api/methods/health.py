"""The methods of `Evigraph` that score documents, and record who looks after them."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from ...core.choices import choose
from ...core.errors import NotFoundError
from ...core.extraction import Kind
from ...graph.documents.catalogue import find_one
from ...insights.health import departures, scores, upkeep
from ...insights.health.departures import Departure
from ...insights.health.results import Action, DocumentHealth, HealthDetails, HealthSummary, Signal
from ..arguments import Document, Entity, OfKind
from ..operation import EDITOR, READER, Argument, operation
from .base import Methods

On = Annotated[datetime.date | None, Argument("Score as on this day, and store nothing.")]
Day = Annotated[datetime.date | None, Argument("By default today.", flags="--on", field="date")]


class Health(Methods):
    @operation(READER, "GET /document-health", command="health", name="list_document_health")
    def health(
        self,
        *,
        action: Annotated[str | None, Argument("Only those that need this.", choices=Action)] = None,
        signal: Annotated[str | None, Argument("Only those that show this.", choices=Signal)] = None,
        kind: OfKind = None,
        reviewer: Annotated[str | None, Argument("A part of the reviewer's name.")] = None,
        on: On = None,
    ) -> list[DocumentHealth]:
        """Score each document's quality and staleness, the stalest first, and say what to do about it."""
        action = action and choose(Action, action, "action")
        signal = signal and choose(Signal, signal, "signal")
        kind = kind and choose(Kind, kind, "kind")
        return scores.narrowed(self._scores(None, on), action, signal, kind, reviewer)

    @operation(
        READER, "GET /documents/{document_id}/health", command="health show", name="read_document_health"
    )
    def document_health(self, document: Document, *, on: On = None) -> HealthDetails:
        """Show one document's scores with their parts, their evidence and their history."""
        for health in self._scores([find_one(self._graph, str(document)).id], on):
            return scores.details(self._graph, health)
        raise NotFoundError(f"{document} has just been removed.")

    @operation(READER, "GET /document-health/summary", name="summarise_document_health")
    def health_summary(self, *, on: On = None) -> HealthSummary:
        """Give the mean scores, and how many documents have each action and signal."""
        return scores.summarise(self._scores(None, on))

    @operation(EDITOR, command="health kind")
    def set_kind(
        self, document: Document, kind: Annotated[str | None, Argument(choices=Kind)]
    ) -> HealthDetails:
        """Correct a document's kind, which sets how long it stays current.

        None goes back to the kind that was inferred.
        """
        return self.decide_upkeep(document, {"kind": kind})

    @operation(EDITOR, command="health assign")
    def assign_reviewer(self, document: Document, reviewer: str | None) -> HealthDetails:
        """Say who is to review a document.

        None goes back to the one that the graph suggests.
        """
        return self.decide_upkeep(document, {"reviewer": reviewer})

    @operation(EDITOR, command="health reviewed")
    def mark_reviewed(self, document: Document, on: Day = None) -> HealthDetails:
        """Record that a document was found to hold still. Its age then counts from that day."""
        return self.decide_upkeep(document, {"reviewed": on or scores.today()})

    def unmark_reviewed(self, document: str | Path) -> HealthDetails:
        return self.decide_upkeep(document, {"reviewed": None})

    def decide_upkeep(self, document: Document, changes: Mapping[str, Any]) -> HealthDetails:
        """Set any of `kind`, `reviewer` and `reviewed` at once. If one is wrong, none is changed."""
        found = find_one(self._graph, str(document))
        upkeep.decide(self._graph, found.key, changes, scores.today())
        return self.document_health(found.id)

    @operation(READER, "GET /departures")
    def departures(self) -> list[Departure]:
        """List the people who are marked as having left."""
        return departures.list_departures(self._graph)

    @operation(EDITOR, "POST /departures", command="health departed", status=201)
    def mark_departed(self, person: Entity, on: Day = None) -> Departure:
        """Record that a person has left, or will. What they wrote is flagged, and they review no more."""
        return departures.record_departure(self._graph, person, on or scores.today())

    @operation(EDITOR, "DELETE /departures/{entity_id}")
    def unmark_departed(self, person: Entity) -> None:
        """Take back the record that a person has left."""
        departures.undo_departure(self._graph, person)

    def _scores(self, ids: list[str] | None, on: datetime.date | None) -> list[DocumentHealth]:
        if on:
            return scores.assess(self._graph, self.settings, on, ids)
        return scores.refresh(self._graph, self.settings, scores.today(), ids)
