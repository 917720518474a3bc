"""The methods of `Evigraph` that score documents, and record who looks after them."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...core.choices import choose
from ...core.errors import NotFoundError
from ...core.extraction import Kind
from ...graph.documents.catalogue import find_one
from ...insights.health import departures, scores, upkeep
from ...insights.health.departures import Departure
from ...insights.health.results import Action, DocumentHealth, HealthDetails, HealthSummary, Signal
from .base import Methods


class Health(Methods):
    def health(
        self,
        *,
        action: str | None = None,
        signal: str | None = None,
        kind: str | None = None,
        reviewer: str | None = None,
        on: datetime.date | None = None,
    ) -> list[DocumentHealth]:
        """Each document's quality and staleness, the stalest first. `reviewer` is a part of a name.

        `on` gives the scores as the calendar would make them on another day, and stores nothing.
        """
        action = action and choose(Action, action, "action")
        signal = signal and choose(Signal, signal, "signal")
        kind = kind and choose(Kind, kind, "kind")
        return scores.narrowed(self._scores(None, on), action, signal, kind, reviewer)

    def document_health(self, document: str | Path, *, on: datetime.date | None = None) -> HealthDetails:
        """With the gaps in its text, and the history of its scores."""
        for health in self._scores([find_one(self._graph, str(document)).id], on):
            return scores.details(self._graph, health)
        raise NotFoundError(f"{document} has just been removed.")

    def health_summary(self, *, on: datetime.date | None = None) -> HealthSummary:
        return scores.summarise(self._scores(None, on))

    def set_kind(self, document: str | Path, kind: str | None) -> HealthDetails:
        """None goes back to the kind that was inferred."""
        return self.decide_upkeep(document, {"kind": kind})

    def assign_reviewer(self, document: str | Path, reviewer: str | None) -> HealthDetails:
        """None goes back to the one that the graph suggests."""
        return self.decide_upkeep(document, {"reviewer": reviewer})

    def mark_reviewed(self, document: str | Path, on: datetime.date | None = None) -> HealthDetails:
        """Its age then counts from that day, which is today by default."""
        return self.decide_upkeep(document, {"reviewed": on or scores.today()})

    def unmark_reviewed(self, document: str | Path) -> HealthDetails:
        return self.decide_upkeep(document, {"reviewed": None})

    def decide_upkeep(self, document: str | Path, changes: Mapping[str, Any]) -> HealthDetails:
        """Any of `kind`, `reviewer` and `reviewed` at once. If one is wrong, none is changed."""
        found = find_one(self._graph, str(document))
        upkeep.decide(self._graph, found.key, changes, scores.today())
        return self.document_health(found.id)

    def departures(self) -> list[Departure]:
        return departures.list_departures(self._graph)

    def mark_departed(self, person: str, on: datetime.date | None = None) -> Departure:
        """`person` is an entity's id or any spelling. `on` is by default today, and may lie ahead."""
        return departures.record_departure(self._graph, person, on or scores.today())

    def unmark_departed(self, person: str) -> None:
        departures.undo_departure(self._graph, person)

    def _scores(self, ids: list[str] | None, on: datetime.date | None) -> list[DocumentHealth]:
        if on:
            return scores.assess(self._graph, self.settings, on, ids)
        return scores.refresh(self._graph, self.settings, scores.today(), ids)
