"""What a matrix gives back."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from ...core.errors import NotFoundError
from ..answers.results import Quote

NOT_FOUND = "Not found"
ValueType = Literal["date", "amount", "duration", "number", "name", "yes/no"]


@dataclass(frozen=True)
class Value:
    """A date is kept as ISO text. `unit` is an amount's currency, or a duration's days or months."""

    value: bool | int | float | str
    type: ValueType
    unit: str | None = None


@dataclass(frozen=True)
class Reply:
    """What some documents say to one question."""

    answer: str | None  # short, or the sentence that answers; None if none was found
    value: Value | None = None
    confidence: float = 0.0
    citations: tuple[Quote, ...] = ()
    method: Literal["local", "gemini", "endpoint"] = "local"


@dataclass(frozen=True)
class Cell:
    document: str
    path: str  # tells the document from its namesakes
    document_id: str
    question: str
    column: str  # the question's short name, if it has one
    answer: str | None  # None if none was found
    value: bool | int | float | str | None  # a date as ISO text
    value_type: ValueType | None
    unit: str | None
    confidence: float  # the chance that the likeliest quote answers the question
    citations: list[Quote]
    method: Literal["local", "gemini", "endpoint"] = "local"
    odd: str | None = None  # why it stands out in its column
    review: Literal["confirmed", "corrected", "corrected on an earlier text"] | None = None

    @property
    def typed(self) -> bool | int | float | str | datetime.date | None:
        return datetime.date.fromisoformat(str(self.value)) if self.value_type == "date" else self.value


@dataclass(frozen=True)
class Matrix:
    title: str
    cells: list[Cell]  # row by row
    name: str | None = None  # under which it is saved
    warnings: list[str] = field(default_factory=list)
    waiting: int = 0  # rows that there was no time for

    @property
    def rows(self) -> list[list[Cell]]:
        rows: dict[str, list[Cell]] = {}
        for cell in self.cells:
            rows.setdefault(cell.document_id, []).append(cell)
        return list(rows.values())

    def cell(self, document_id: str, question: str) -> Cell:
        """Find a cell. `question` may be the column's short name."""
        wanted = question.strip().casefold()
        for each in self.cells:
            if each.document_id == document_id and wanted in (
                each.question.casefold(),
                each.column.casefold(),
            ):
                return each
        raise NotFoundError(f"The matrix has no cell for that document and “{question}”.")

    @property
    def columns(self) -> list[list[Cell]]:
        return [list(column) for column in zip(*self.rows, strict=True)]
