"""The methods of `Evigraph` that list, read and export tables."""

from typing import Annotated

from ...core.errors import UsageError
from ...core.tables import TableFormat, TableKind
from ...graph.documents import catalogue
from ...graph.exploration.entities import find_entity
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.tables.export import exported
from ...graph.tables.reading import TableDetails, TableSummary, list_tables, read_table
from ..arguments import Limit, OfDocument, OfEntity, Offset
from ..operation import READER, Argument, operation
from .base import Methods

TableId = Annotated[str, Argument("As `tables list` shows it. The first 6 characters are enough.")]


class Tables(Methods):
    @operation(READER, "GET /tables", command="tables list")
    def tables(
        self,
        text: Annotated[str | None, Argument("A part of its description or rows.")] = None,
        *,
        kind: Annotated[str | None, Argument(choices=TableKind)] = None,
        document: OfDocument = None,
        entity: OfEntity = None,
        offset: Offset = 0,
        limit: Limit = DEFAULT_ROWS,
    ) -> Page[TableSummary]:
        """List the tables, by document and in reading order."""
        graph = self._graph
        document_id = None if document is None else catalogue.find_one(graph, str(document)).id
        entity_id = None if entity is None else find_entity(graph, entity).id
        return list_tables(graph, text, kind, document_id, entity_id, offset, limit)

    @operation(READER, "GET /tables/{table_id}", command="tables show")
    def table(self, id: TableId) -> TableDetails:
        """Show a table. As JSON, each cell has its type, value and entities."""
        return read_table(self._graph, id)

    @operation(READER, command="tables export")
    def export_table(
        self,
        id: TableId,
        format: str = "csv",
        *,
        as_written: Annotated[bool, Argument("The cells' text, and not their values.")] = False,
    ) -> bytes:
        """Export a table as JSON, CSV, XLSX or Markdown."""
        if format.lower() not in list(TableFormat):
            raise UsageError(f"The format is one of {', '.join(TableFormat)}, and not {format}.")
        return exported(self.table(id), TableFormat(format.lower()), as_written)
