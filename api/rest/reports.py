"""Routes for the saved reports."""

from itertools import islice
from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, Field, StrictInt

from ...graph.paging import DEFAULT_ROWS, MOST_ROWS, Page, page_of
from ...graph.reports.definition import Report, load_report
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import Body, Limit, Offset, Words

router = guarded_router("reports")
Name = Annotated[str, Path(max_length=100, examples=["contradictions"])]
Value = (
    Annotated[str, Field(max_length=500)]
    | Annotated[StrictInt, Field(ge=-(10**15), le=10**15)]
    | Annotated[float, Field(ge=-1e15, le=1e15, strict=True)]
)


class ReportRun(Body):
    parameters: dict[Words, Value] = Field(default={}, max_length=50)


class ReportRows(BaseModel):
    rows: list[dict[str, Any]]
    truncated: bool = Field(description=f"Whether it had more than {MOST_ROWS:,} rows.")


@router.get("/reports", openapi_extra=READER)
def list_reports(
    workspace: CallersWorkspace, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Report]:
    """With their parameters. One whose default is null must be given."""
    return page_of(workspace.reports(), offset, limit)


@router.get("/reports/{name}", openapi_extra=READER)
def get_report(name: Name) -> Report:
    """Its description, parameters and query."""
    return load_report(name)


@router.post("/reports/{name}/run", openapi_extra=READER)
def run_report(workspace: CallersWorkspace, name: Name, run: ReportRun | None = None) -> ReportRows:
    """Its rows, for the key's workspace."""
    report = load_report(name)
    found = workspace.iter_query(report.query, report.bind(run.parameters if run else {}))
    rows = list(islice(found, MOST_ROWS + 1))
    return ReportRows(rows=rows[:MOST_ROWS], truncated=len(rows) > MOST_ROWS)
