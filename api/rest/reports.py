"""Routes for the saved reports, members' own Cypher, and the export."""

import tempfile
from pathlib import Path as FilePath
from typing import Annotated, Any

from fastapi import Path, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, StrictBool, StrictInt
from starlette.background import BackgroundTask

from ...graph.export import ExportFormat
from ...graph.free_cypher import Rows
from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, page_of
from ...graph.reports.definition import Report
from ...graph.reports.library import LONGEST_REPORT
from ...graph.subgraphs import Subgraph
from .downloads import A_SHEET, SheetFormat, download
from .errors import documented
from .guard import EDITOR, READER, CallersWorkspace, guarded_router
from .parameters import Body, Limit, Offset, Words

router = guarded_router("reports")
Name = Annotated[str, Path(max_length=100, examples=["contradictions"])]
Cypher = Annotated[str, Field(min_length=1, max_length=LONGEST_REPORT)]
Value = (
    Annotated[str, Field(max_length=500)]
    | StrictBool
    | Annotated[StrictInt, Field(ge=-(10**15), le=10**15)]
    | Annotated[float, Field(ge=-1e15, le=1e15, strict=True)]
)
EXPORTS = {ExportFormat.GRAPHML: ("graphml", "application/xml"), ExportFormat.CSV: ("zip", "application/zip")}
AN_EXPORT: dict[int | str, dict[str, Any]] = {200: {"content": {type: {} for _, type in EXPORTS.values()}}}


class ReportRun(Body):
    parameters: dict[Words, Value] = Field(default={}, max_length=50)


class ReportRows(BaseModel):
    rows: list[dict[str, Any]]
    truncated: bool = Field(description=f"Whether it had more than {MOST_ROWS:,} rows.")


class ReportText(Body):
    text: Cypher = Field(description="That of a .cypher file, with its opening comment.")


class ReportCypher(BaseModel):
    query: str
    graph_query: str | None


class CypherQuery(Body):
    query: Cypher = Field(description="`$workspace` is bound.")
    parameters: dict[Words, Value | list[Value] | None] = Field(default={}, max_length=50)


@router.get("/reports", openapi_extra=READER)
def list_reports(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Report]:
    """With their parameters. One whose default is null must be given."""
    return page_of(workspace.reports(), offset, limit)


@router.get("/reports/{name}", openapi_extra=READER)
def get_report(workspace: CallersWorkspace, name: Name) -> Report:
    """Its description, parameters and query."""
    return workspace.report_definition(name)


@router.put("/reports/{name}", openapi_extra=EDITOR, responses=documented(409))
def save_report(workspace: CallersWorkspace, name: Name, report: ReportText) -> Report:
    """It is checked first. On a server with several workspaces it runs once the operator has approved it."""
    return workspace.save_report(name, report.text)


@router.delete("/reports/{name}", openapi_extra=EDITOR, status_code=204)
def delete_report(workspace: CallersWorkspace, name: Name) -> None:
    """One of the workspace's own."""
    workspace.delete_report(name)


@router.post("/reports/{name}/run", openapi_extra=READER)
def run_report(workspace: CallersWorkspace, name: Name, run: ReportRun | None = None) -> ReportRows:
    """Its rows, for the key's workspace."""
    found = workspace.report_rows(name, run.parameters if run else {})
    return ReportRows(rows=found.rows, truncated=found.truncated)


@router.post("/reports/{name}/download", openapi_extra=READER, response_class=Response, responses=A_SHEET)
def download_report(
    workspace: CallersWorkspace,
    name: Name,
    format: SheetFormat = SheetFormat.CSV,
    run: ReportRun | None = None,
) -> Response:
    """Its rows as a file. The header `X-Truncated` says whether it had more."""
    found = workspace.report_rows(name, run.parameters if run else {})
    reply = download([found.columns, *(list(row.values()) for row in found.rows)], format, name)
    reply.headers["X-Truncated"] = str(found.truncated).lower()
    return reply


@router.post("/reports/{name}/graph", openapi_extra=READER)
def run_report_as_graph(workspace: CallersWorkspace, name: Name, run: ReportRun | None = None) -> Subgraph:
    """The nodes and relationships of its graph form."""
    return workspace.report_graph(name, **(run.parameters if run else {}))


@router.post("/reports/{name}/cypher", openapi_extra=READER)
def get_report_cypher(workspace: CallersWorkspace, name: Name, run: ReportRun | None = None) -> ReportCypher:
    """Its queries with the parameters written in, for Neo4j Browser."""
    given, has_graph = run.parameters if run else {}, workspace.report_definition(name).graph_query
    return ReportCypher(
        query=workspace.report_cypher(name, **given),
        graph_query=workspace.report_graph_cypher(name, **given) if has_graph else None,
    )


@router.post("/query", openapi_extra=READER)
def query(workspace: CallersWorkspace, query: CypherQuery) -> Rows:
    """Read-only Cypher, on a server with one workspace. Its time and rows are capped."""
    return workspace.query_rows(query.query, query.parameters)


@router.post("/query/graph", openapi_extra=READER)
def query_as_graph(workspace: CallersWorkspace, query: CypherQuery) -> Subgraph:
    """As `/query`, but the nodes and relationships in its rows."""
    return workspace.query_graph(query.query, query.parameters)


@router.get("/export", openapi_extra=READER, response_class=FileResponse, responses=AN_EXPORT)
def export(workspace: CallersWorkspace, format: ExportFormat = ExportFormat.GRAPHML) -> FileResponse:
    """The whole workspace as GraphML, or as a ZIP file of nodes.csv and relationships.csv."""
    ending, media_type = EXPORTS[format]
    folder = tempfile.TemporaryDirectory()
    file = FilePath(folder.name, f"graph.{ending}")
    workspace.export(file, format)
    return FileResponse(
        file, media_type=media_type, filename=file.name, background=BackgroundTask(folder.cleanup)
    )
