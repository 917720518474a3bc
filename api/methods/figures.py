"""The methods of `Evigraph` that give figures over time."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from ...graph.documents.catalogue import Filters, narrow
from ...research.figures.export import exported
from ...research.figures.lookup import find_series, list_measures
from ...research.figures.results import Measure, Series
from ...research.retrieval.index import Index
from .base import Methods, several


class Figures(Methods):
    def figures(
        self,
        measure: str,
        *,
        subject: str | None = None,
        months: int | None = None,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> list[Series]:
        """A series for each subject, unit and duration. `months` keeps one: 3, or 0 for a balance."""
        narrowed = narrow(self._graph, Filters(several(documents), folder, tag, kind, since))
        return find_series(Index(self._graph, self.settings, narrowed), measure, subject, months)

    def measures(
        self,
        *,
        subject: str | None = None,
        documents: Sequence[str] = (),
        folder: str | Path | None = None,
        tag: str | None = None,
        kind: str | None = None,
        since: datetime.date | None = None,
    ) -> list[Measure]:
        """What the documents give figures for."""
        narrowed = narrow(self._graph, Filters(several(documents), folder, tag, kind, since))
        return list_measures(Index(self._graph, self.settings, narrowed), subject)

    def export_figures(self, series: Sequence[Series], format: str = "xlsx") -> bytes:
        """What `figures` gave, as the bytes of an `xlsx` or `csv` file with a row for each figure."""
        return exported(series, format)
