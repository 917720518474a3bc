"""Parameters that several hand-written routes and pages share."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import Field

from ...graph.paging import MOST_ROWS
from ..schemas import Body, Id, Values, Words

__all__ = ["Body", "Id", "Limit", "Offset", "ReportName", "ReportRun", "Words"]

Offset = Annotated[int, Query(ge=0, le=1_000_000_000, description="How many to pass over.")]
Limit = Annotated[int, Query(ge=1, le=MOST_ROWS, description="The most to give.")]
ReportName = Annotated[str, Path(max_length=100, examples=["contradictions"])]


class ReportRun(Body):
    parameters: Values = Field(default={})
