"""Routes that list, show and export tables."""

from pathlib import PurePath
from typing import Annotated

from fastapi import Query, Response

from ...core.tables import TableFormat, TableKind
from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page
from ...graph.tables.reading import TableDetails, TableSummary
from .downloads import attachment
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import DocumentFilter, EntityFilter, Id, Limit, Offset, Words

router = guarded_router("tables")
# The media type, and the ending of the file's name.
FILES = {
    TableFormat.JSON: ("application/json", "json"),
    TableFormat.CSV: ("text/csv", "csv"),
    TableFormat.XLSX: ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx"),
    TableFormat.MARKDOWN: ("text/markdown", "md"),
}


@router.get("/tables", openapi_extra=READER)
def list_tables(
    workspace: CallersWorkspace,
    text: Annotated[Words | None, Query(description="A part of its description or rows.")] = None,
    kind: TableKind | None = None,
    document_id: DocumentFilter = None,
    entity_id: EntityFilter = None,
    offset: Offset = 0,
    limit: Limit = DEFAULT_ROWS,
) -> Page[TableSummary]:
    """By document, in reading order."""
    document = document_id and require_stored(workspace.graph, document_id)
    return workspace.tables(text, kind=kind, document=document, entity=entity_id, offset=offset, limit=limit)


@router.get("/tables/{table_id}", openapi_extra=READER)
def get_table(workspace: CallersWorkspace, table_id: Id) -> TableDetails:
    """With each cell's type, value and entities."""
    return workspace.table(table_id)


@router.get(
    "/tables/{table_id}/export",
    openapi_extra=READER,
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type, _ in FILES.values()}}},
)
def export_table(
    workspace: CallersWorkspace,
    table_id: Id,
    format: TableFormat = TableFormat.CSV,
    as_written: Annotated[bool, Query(description="The cells' text, and not their values.")] = False,
) -> Response:
    """As a file to download."""
    media_type, ending = FILES[format]
    table = workspace.table(table_id)
    name = table.caption or (table.section or "").rpartition(" > ")[2] or table.element or "table"
    headers = attachment(f"{PurePath(table.document).stem} {name}", ending)
    return Response(workspace.export_table(table_id, format, as_written=as_written), 200, headers, media_type)
