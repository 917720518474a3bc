"""Tables: a `Grid` as a reader finds it, and a `Table` as it is understood. Rows and columns count from 0."""

import datetime
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Literal

# Left, top, right and bottom, as fractions of the page's width and height, from its top left corner.
PageBox = tuple[float, float, float, float]
Precision = Literal["day", "month", "quarter", "year"]


@dataclass(frozen=True, slots=True)
class GridCell:
    row: int
    col: int
    text: str
    row_span: int = 1
    col_span: int = 1
    indent: float = 0.0  # in any unit; it tells which rows stand under a label such as "Net sales:"

    @property
    def rows(self) -> range:
        return range(self.row, self.row + self.row_span)

    @property
    def cols(self) -> range:
        return range(self.col, self.col + self.col_span)


@dataclass(frozen=True, eq=False)
class Grid:
    """A table's cells. A merged cell is given once, at its top left corner. Empty cells may be left out."""

    cells: tuple[GridCell, ...]
    header_rows: int | None = None  # None where the format does not say
    caption: str | None = None
    page: int | None = None
    box: PageBox | None = None
    lead_in: str = ""  # the text just above, which may say "in millions"
    is_continued: bool = False  # its rows go on from the table on the page before, whose header it has


class TableKind(StrEnum):
    FINANCIAL = "financial"
    SCHEDULE = "schedule"
    COMPARISON = "comparison"
    OTHER = "other"


class TableFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"


class CellType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    CURRENCY = "currency"
    PERCENT = "percent"
    DATE = "date"


@dataclass(frozen=True, slots=True)
class TableCell:
    row: int
    col: int
    text: str  # as written
    row_span: int = 1
    col_span: int = 1
    type: CellType = CellType.TEXT
    value: float | None = None  # with its sign and scale: "(1,200)" in millions is -1.2e9, and "7%" is 7
    currency: str | None = None  # ISO 4217
    date: datetime.date | None = None  # the first day, if its precision is a month, quarter or year
    precision: Precision | None = None
    mentions: tuple[int, ...] = ()  # positions in `Extraction.mentions`

    def shown(self) -> dict[str, Any]:
        """Give the fields without the mentions' positions, which mean nothing outside the extraction."""
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name != "mentions"}


@dataclass(frozen=True)
class Table:
    cells: tuple[TableCell, ...]  # the filled ones, row by row
    header_rows: int
    kind: TableKind
    description: str
    passages: tuple[int, ...]  # those that hold its rows
    caption: str | None = None
    element: str | None = None  # "Table 3"
    section: str | None = None
    page: int | None = None
    box: PageBox | None = None

    @property
    def rows(self) -> int:
        return max(cell.row + cell.row_span for cell in self.cells)

    @property
    def columns(self) -> int:
        return max(cell.col + cell.col_span for cell in self.cells)
