"""The methods of `Evigraph` that give figures over time."""

from collections.abc import Sequence
from typing import Annotated

from ...graph.documents.catalogue import Filters, narrow
from ...research.figures.export import exported
from ...research.figures.lookup import LONGEST_MEASURE, find_series, list_measures
from ...research.figures.results import Measure, Series
from ...research.retrieval.index import Index
from ..arguments import Documents, Folder, OfKind, Since, Tag
from ..operation import READER, Argument, operation
from .base import Methods, several

MeasureName = Annotated[str, Argument("Such as revenue.", most=LONGEST_MEASURE, example="revenue")]
Subject = Annotated[str | None, Argument("Only this company's or project's.")]
Months = Annotated[int | None, Argument("Only periods this long: 3, or 0 for a balance.", least=0, most=1200)]
InQuery = Annotated[Documents, Argument(field="document_id")]


class Figures(Methods):
    @operation(READER, "GET /figures", command="figures")
    def figures(
        self,
        measure: MeasureName,
        *,
        subject: Subject = None,
        months: Months = None,
        documents: InQuery = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
    ) -> list[Series]:
        """Show a figure over time, such as "net sales": a series for each subject, unit and duration."""
        narrowed = narrow(self._graph, Filters(several(documents), folder, tag, kind, since))
        return find_series(Index(self._graph, self.settings, narrowed), measure, subject, months)

    @operation(READER, "GET /figures/measures")
    def measures(
        self,
        *,
        subject: Subject = None,
        documents: InQuery = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
    ) -> list[Measure]:
        """List what the documents give figures for."""
        narrowed = narrow(self._graph, Filters(several(documents), folder, tag, kind, since))
        return list_measures(Index(self._graph, self.settings, narrowed), subject)

    def export_figures(self, series: Sequence[Series], format: str = "xlsx") -> bytes:
        """Write what `figures` gave as an `xlsx` or `csv` file, with a row for each figure."""
        return exported(series, format)
