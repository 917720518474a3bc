"""The saved reports: a form for each, and its rows as a table, a drawing or a file."""

from dataclasses import asdict
from typing import Any, Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from ....core.errors import ForbiddenError, UsageError
from ....graph.exploration.drawings import of_subgraph
from ....graph.reports.definition import Report
from ...rest.downloads import SheetFormat, download
from ...rest.guard import READER, CallersWorkspace
from ...rest.parameters import Offset, ReportName
from ...workspace import Workspace
from ..cells import sorted_rows, table_of
from ..filling import Refusal, filled
from ..forms import blame, reason_for
from ..guard import page_router
from ..parameters import MaybeWords
from ..rendering import render

router = page_router()

# A report's own parameter may well be called `view` or `format`.
PREFIX = "p."
LONGEST_VALUE = 500
MOST_ROWS_OF_A_REPORT = 100_000
View = Literal["table", "graph", "cypher"]


@router.get("/reports", openapi_extra=READER)
def list_reports(request: Request, workspace: CallersWorkspace) -> Response:
    return render(request, "reports.html", reports=sorted(workspace.reports(), key=lambda each: each.title))


@router.get("/reports/{name}", openapi_extra=READER)
def run_report(
    request: Request,
    workspace: CallersWorkspace,
    name: ReportName,
    view: View = "table",
    sort: MaybeWords = None,
    offset: Offset = 0,
) -> Response:
    """`sort` is a column's name, after a minus for the largest first."""
    report = workspace.report_definition(name)
    given = _given(request, report)
    query = {PREFIX + name: value for name, value in given.items()}
    values = {
        "report": report,
        "given": given,
        "query": query,
        "view": view,
        "sort": sort,
        "most": MOST_ROWS_OF_A_REPORT,
    }
    is_complete = all(each.default is not None or each.name in given for each in report.parameters)
    try:
        result = _result(workspace, report, given, view, sort, offset) if is_complete else None
    except (UsageError, ForbiddenError) as error:
        # Left to the guard, the form would come back above the rows of its defaults.
        page = bytes(render(request, "report.html", result=None, is_refused=True, **values).body).decode()
        return HTMLResponse(filled(page, Refusal("GET", request.url.path, [], *reason_for(error))), 422)
    return render(request, "report.html", result=result, is_refused=False, **values)


@router.get("/reports/{name}/download", openapi_extra=READER)
def download_report(
    request: Request,
    workspace: CallersWorkspace,
    name: ReportName,
    format: SheetFormat,
    sort: MaybeWords = None,
) -> Response:
    report = workspace.report_definition(name)
    found = sorted_rows(workspace.report_rows(name, _given(request, report), MOST_ROWS_OF_A_REPORT), sort)
    stem = f"{report.name} first {len(found.rows)} rows" if found.truncated else report.name
    return download([found.columns, *(list(row.values()) for row in found.rows)], format, stem)


def _given(request: Request, report: Report) -> dict[str, str]:
    """A field that is left empty takes its default."""
    typed = {
        each.name: request.query_params.get(PREFIX + each.name, "").strip() for each in report.parameters
    }
    if any(len(value) > LONGEST_VALUE for value in typed.values()):
        raise UsageError(f"A parameter has at most {LONGEST_VALUE} characters.")
    return {name: value for name, value in typed.items() if value}


def _result(
    workspace: Workspace, report: Report, given: dict[str, str], view: View, sort: str | None, offset: int
) -> Any:
    for each in report.parameters:
        with blame(PREFIX + each.name):
            report.value_of(each, given.get(each.name, each.default))
    if view == "cypher":
        return workspace.report_cypher(report.name, **given)
    if view == "graph":
        return asdict(of_subgraph(workspace.graph, workspace.report_graph(report.name, **given)))
    return table_of(
        sorted_rows(workspace.report_rows(report.name, given, MOST_ROWS_OF_A_REPORT), sort), offset
    )
