"""Routes that give figures over time."""

from typing import Annotated, Literal

from fastapi import Depends, Query, Response

from ...core.extraction import Kind
from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...research.figures.lookup import LONGEST_MEASURE
from ...research.figures.results import Measure, Series
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import DocumentFilter, Limit, Offset, Since, Words

router = guarded_router("figures")
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
Subject = Annotated[Words | None, Query(description="Only this company's or project's.")]


def _series(
    workspace: CallersWorkspace,
    measure: Annotated[str, Query(min_length=1, max_length=LONGEST_MEASURE, examples=["revenue"])],
    subject: Subject = None,
    months: Annotated[int | None, Query(ge=0, le=1200, description="Only periods this long.")] = None,
    document_id: DocumentFilter = None,
    tag: Words | None = None,
    kind: Kind | None = None,
    since: Since = None,
) -> list[Series]:
    documents = [require_stored(workspace.graph, document_id)] if document_id else []
    return workspace.figures(
        measure, subject=subject, months=months, documents=documents, tag=tag, kind=kind, since=since
    )


Found = Annotated[list[Series], Depends(_series)]


@router.get("/figures", openapi_extra=READER)
def list_figures(found: Found, offset: Offset = 0, limit: Limit = DEFAULT_ROWS) -> Page[Series]:
    """A measure over time: a series for each subject, unit and duration."""
    return page_of(found, offset, limit)


@router.get(
    "/figures/export",
    openapi_extra=READER,
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
def export_figures(
    workspace: CallersWorkspace, found: Found, format: Literal["xlsx", "csv"] = "xlsx"
) -> Response:
    """The same as a spreadsheet, with a row for each figure."""
    headers = {"Content-Disposition": f'attachment; filename="figures.{format}"'}
    return Response(workspace.export_figures(found, format), 200, headers, MEDIA_TYPES[format])


@router.get("/figures/measures", openapi_extra=READER)
def list_measures(
    workspace: CallersWorkspace, subject: Subject = None, offset: Offset = 0, limit: Limit = DEFAULT_ROWS
) -> Page[Measure]:
    """What the documents give figures for."""
    return page_of(workspace.measures(subject=subject), offset, limit)
