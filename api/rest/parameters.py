"""Parameters that several routes share."""

import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, ConfigDict, StringConstraints

from ...graph.paging import MOST_ROWS

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
Words = Annotated[str, StringConstraints(min_length=1, max_length=500)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000, description="How many to pass over.")]
Limit = Annotated[int, Query(ge=1, le=MOST_ROWS, description="The most to give.")]
DocumentFilter = Annotated[Id | None, Query(description="Only those of the document with this id.")]
EntityFilter = Annotated[Id | None, Query(description="Only those about the entity with this id.")]
Since = Annotated[datetime.date | None, Query(description="Dated this day or later.")]


class Body(BaseModel):
    """A misspelt filter that was ignored would quietly widen the answer."""

    model_config = ConfigDict(extra="forbid")
