"""Routes that give a file to download."""

import tempfile
from pathlib import Path as FilePath
from pathlib import PurePath
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import FileResponse, PlainTextResponse
from starlette.background import BackgroundTask

from ...core.tables import TableFormat
from ...graph.export import ExportFormat
from ...research.figures.results import Series
from ...research.saved.formats import ReportFormat
from ..methods.figures import Figures
from ..methods.papers import Papers
from ..schemas import Id
from .downloads import MEDIA_TYPES, SheetFormat, download, file_reply
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import ReportName, ReportRun
from .routes import result_of

router = guarded_router("downloads")

EXPORTS = {ExportFormat.GRAPHML: ("graphml", "application/xml"), ExportFormat.CSV: ("zip", "application/zip")}


def _gives(formats: Any) -> dict[str, Any]:
    """Make the options of a route that gives any member a file of one of these formats."""
    content = {MEDIA_TYPES[each]: {} for each in formats}
    return {"openapi_extra": READER, "response_class": Response, "responses": {200: {"content": content}}}


@router.get("/tables/{table_id}/export", **_gives(TableFormat))
def export_table(
    workspace: CallersWorkspace,
    table_id: Id,
    format: TableFormat = TableFormat.CSV,
    as_written: Annotated[bool, Query(description="The cells' text, and not their values.")] = False,
) -> Response:
    """Give a table as a file."""
    table = workspace.table(table_id)
    name = table.caption or (table.section or "").rpartition(" > ")[2] or table.element or "table"
    content = workspace.export_table(table_id, format, as_written=as_written)
    return file_reply(content, format, f"{PurePath(table.document).stem} {name}")


@router.get("/figures/export", **_gives(["xlsx", "csv"]))
def export_figures(
    workspace: CallersWorkspace,
    found: Annotated[list[Series], result_of(Figures.figures)],
    format: Literal["xlsx", "csv"] = "xlsx",
) -> Response:
    """Give a figure over time as a spreadsheet, with a row for each period."""
    return file_reply(workspace.export_figures(found, format), format, "figures")


@router.get("/matrices/{name}/export", **_gives(["xlsx", "csv", "html"]))
def export_matrix(
    workspace: CallersWorkspace, name: str, format: Literal["xlsx", "csv", "html"] = "xlsx"
) -> Response:
    """Give a saved matrix as a file."""
    return file_reply(workspace.export_matrix(workspace.saved_matrix(name), format), format, name)


@router.get("/papers/bibtex", response_class=PlainTextResponse, openapi_extra=READER)
def get_bibtex(entries: Annotated[str, result_of(Papers.bibtex)]) -> str:
    """Give all the papers as a .bib file."""
    return entries


@router.get("/research/{research_id}/report", **_gives(ReportFormat))
def get_research_report(
    workspace: CallersWorkspace, research_id: Id, format: ReportFormat = ReportFormat.MARKDOWN
) -> Response:
    """Give a research's report. Until it is completed, 409."""
    return Response(workspace.render_research(research_id, format), media_type=MEDIA_TYPES[format])


@router.post("/reports/{name}/download", **_gives(SheetFormat))
def download_report(
    workspace: CallersWorkspace,
    name: ReportName,
    format: SheetFormat = SheetFormat.CSV,
    run: ReportRun | None = None,
) -> Response:
    """Give a report's rows as a file. The header `X-Truncated` says whether it had more."""
    found = workspace.report_rows(name, run.parameters if run else {})
    reply = download([found.columns, *(list(row.values()) for row in found.rows)], format, name)
    reply.headers["X-Truncated"] = str(found.truncated).lower()
    return reply


@router.get(
    "/export",
    openapi_extra=READER,
    response_class=FileResponse,
    responses={200: {"content": {type: {} for _, type in EXPORTS.values()}}},
)
def export(workspace: CallersWorkspace, format: ExportFormat = ExportFormat.GRAPHML) -> FileResponse:
    """Give the whole workspace as GraphML, or as a ZIP file of nodes.csv and relationships.csv."""
    ending, media_type = EXPORTS[format]
    folder = tempfile.TemporaryDirectory()
    file = FilePath(folder.name, f"graph.{ending}")
    workspace.export(file, format)
    return FileResponse(
        file, media_type=media_type, filename=file.name, background=BackgroundTask(folder.cleanup)
    )
