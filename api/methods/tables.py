"""The methods of `Evigraph` that list, read and export tables."""

from pathlib import Path

from ...core.errors import UsageError
from ...core.tables import TableFormat
from ...graph.documents import catalogue
from ...graph.exploration.entities import find_entity
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.tables.export import exported
from ...graph.tables.reading import TableDetails, TableSummary, list_tables, read_table
from .base import Methods


class Tables(Methods):
    def tables(
        self,
        text: str | None = None,
        *,
        kind: str | None = None,
        document: str | Path | None = None,
        entity: str | None = None,
        offset: int = 0,
        limit: int = DEFAULT_ROWS,
    ) -> Page[TableSummary]:
        """By document, in reading order. `text` is looked for in its description and its passages."""
        graph = self._graph
        document_id = None if document is None else catalogue.find_one(graph, str(document)).id
        entity_id = None if entity is None else find_entity(graph, entity).id
        return list_tables(graph, text, kind, document_id, entity_id, offset, limit)

    def table(self, id: str) -> TableDetails:
        """With its typed cells. The first 6 characters of the id are enough."""
        return read_table(self._graph, id)

    def export_table(self, id: str, format: str = "csv", *, as_written: bool = False) -> bytes:
        """CSV and XLSX hold the cells' values, or with `as_written` their text."""
        if format.lower() not in list(TableFormat):
            raise UsageError(f"The format is one of {', '.join(TableFormat)}, and not {format}.")
        return exported(self.table(id), TableFormat(format.lower()), as_written)
