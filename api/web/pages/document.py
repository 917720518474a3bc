"""The pages of one document."""

from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.responses import FileResponse

from ....core.documents import has_masks
from ....core.errors import ForbiddenError, NotFoundError
from ....core.extraction import Kind, Tier
from ....core.tables import TableFormat
from ....graph.documents.catalogue import find_one, summaries
from ....graph.documents.choices import choices
from ....graph.documents.listing import listed_document, require_stored
from ....graph.exploration.named import named_in_document
from ....graph.tables.reading import LinkedCell, TableDetails
from ....ingest.store import Store
from ...rest import exports
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Id, Offset
from ...workspace import Workspace
from ..charts import trend_line
from ..guard import page_router
from ..parameters import Blank, MaybeWords
from ..rendering import render

router = page_router()
SHOWN_AT_A_GLANCE = 6
ENTITIES_AT_A_GLANCE = 20
TABLES_A_PAGE = 10
ROWS_SHOWN = 100


@router.get("/documents/{id}", openapi_extra=READER)
def overview(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    document = listed_document(workspace.graph, id)
    if document.kind is None:
        return render(request, "documents/failed.html", document=document)
    health = workspace.document_health(id)
    return _page(
        request,
        workspace,
        id,
        "overview",
        findings=workspace.findings(document=id, limit=SHOWN_AT_A_GLANCE),
        entities=named_in_document(workspace.graph, id, ENTITIES_AT_A_GLANCE),
        related=workspace.related_documents(id, limit=SHOWN_AT_A_GLANCE),
        disputes=workspace.contradictions(document=id).items,
        versions=workspace.versions(id),
        others=[each for each in choices(workspace.graph).documents if each[0] != id],
        health=health,
        trend=trend_line(health.history),
        kinds=list(Kind),
    )


@router.get("/documents/{id}/findings", openapi_extra=READER)
def findings(
    request: Request,
    workspace: CallersWorkspace,
    id: Id,
    text: MaybeWords = None,
    tier: Annotated[Tier | None, Blank] = None,
    offset: Offset = 0,
) -> Response:
    found = workspace.findings(text, document=require_stored(workspace.graph, id), tier=tier, offset=offset)
    tiers = [each for each in Tier if each is not Tier.UNKNOWN]
    return _page(request, workspace, id, "findings", findings=found, text=text, tier=tier, tiers=tiers)


@router.get("/documents/{id}/entities", openapi_extra=READER)
def entities(request: Request, workspace: CallersWorkspace, id: Id, offset: Offset = 0) -> Response:
    found = workspace.entities(document=require_stored(workspace.graph, id), offset=offset, limit=500)
    return _page(request, workspace, id, "entities", entities=found)


@router.get("/documents/{id}/tables", openapi_extra=READER)
def tables(
    request: Request, workspace: CallersWorkspace, id: Id, text: MaybeWords = None, offset: Offset = 0
) -> Response:
    document = require_stored(workspace.graph, id)
    listed = workspace.tables(text, document=document, offset=offset, limit=TABLES_A_PAGE)
    found = listed.holding([workspace.table(each.id) for each in listed])
    return _page(request, workspace, id, "tables", tables=found, text=text, rows_of=_rows, most=ROWS_SHOWN)


@router.get("/documents/{id}/related", openapi_extra=READER)
def related(request: Request, workspace: CallersWorkspace, id: Id, offset: Offset = 0) -> Response:
    found = workspace.related_documents(require_stored(workspace.graph, id), offset=offset)
    return _page(request, workspace, id, "related", related=found)


@router.get("/documents/{id}/original", openapi_extra=READER)
def original(workspace: CallersWorkspace, id: Id) -> Response:
    """Always as a download: shown in place, an uploaded web page would run as one of ours."""
    stored = find_one(workspace.graph, require_stored(workspace.graph, id))
    file = Store(workspace.settings.home, workspace.settings.workspace).original(id, stored.sha256)
    if any(has_masks(each.warnings) for each in summaries(workspace.graph, [id])):
        raise ForbiddenError(f"{stored.name} holds passwords or keys, and so cannot be downloaded.")
    if not file.exists():
        raise NotFoundError(f"This server has no copy of {stored.name}.")
    return FileResponse(file, media_type="application/octet-stream", filename=stored.name)


@router.get("/tables/{id}/export", openapi_extra=READER)
def export_table(workspace: CallersWorkspace, id: Id, format: TableFormat = TableFormat.CSV) -> Response:
    return exports.export_table(workspace, id, format)


def _page(request: Request, workspace: Workspace, id: str, view: str, **values: Any) -> Response:
    document, tables = listed_document(workspace.graph, id), workspace.tables(document=id, limit=1)
    template = f"documents/{view}.html"
    return render(request, template, document=document, view=view, table_count=tables.total, **values)


def _rows(table: TableDetails) -> list[list[LinkedCell | None]]:
    """As HTML lists them: None for an empty cell, and nothing for one that a merged cell covers."""
    cells = {(cell.row, cell.col): cell for cell in table.cells if cell.row < ROWS_SHOWN}
    covered = {
        (row, col)
        for cell in cells.values()
        for row in range(cell.row, min(cell.row + cell.row_span, ROWS_SHOWN))
        for col in range(cell.col, cell.col + cell.col_span)
    } - cells.keys()
    return [
        [cells.get((row, col)) for col in range(table.columns) if (row, col) not in covered]
        for row in range(min(table.rows, ROWS_SHOWN))
    ]
