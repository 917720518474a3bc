"""A report's rows, made ready to show. A column `…quote` is cited by its `…document` and `…page`."""

import datetime
from dataclasses import dataclass
from typing import Any, Literal

from ...core.sheets import as_text
from ...graph.database import Row
from ...graph.free_cypher import Rows
from . import wording

LONGEST_UNBROKEN = 24
# Hashes, which a download keeps.
FOR_PROGRAMS = {"document_id", "entity_ids"}


@dataclass(frozen=True)
class Cell:
    text: str
    style: Literal["number", "nowrap", "long"] = "nowrap"
    order: float | None = None  # where the text would sort wrongly
    cited: Row | None = None


@dataclass(frozen=True)
class Table:
    """`columns` gives each heading, and whether the column holds numbers."""

    columns: list[tuple[str, bool]]
    rows: list[list[Cell]]
    truncated: bool


def table_of(found: Rows) -> Table:
    quotes = [name for name in found.columns if _beside(name, "document") in found.columns]
    pages = {_beside(name, "page") for name in quotes}
    names = [name for name in found.columns if name not in pages | FOR_PROGRAMS]
    rows = [
        [_quoted(row, name) if name in quotes else _cell(name, row[name]) for name in names]
        for row in found.rows
    ]
    columns = [
        (wording.label(name).capitalize(), any(row[n].style == "number" for row in rows))
        for n, name in enumerate(names)
    ]
    return Table(columns, rows, found.truncated)


def _beside(column: str, ending: str) -> str | None:
    return column.removesuffix("quote") + ending if column.endswith("quote") else None


def _quoted(row: Row, column: str) -> Cell:
    quote, document, page = (row.get(_beside(column, each) or "") for each in ("quote", "document", "page"))
    if not (isinstance(quote, str) and isinstance(document, str)):
        return _cell(column, quote)
    cited = {"quote": quote, "document": document, "page": page if isinstance(page, int) else None}
    return Cell(quote, "long", cited=cited)


def _cell(column: str, value: Any) -> Cell:
    if isinstance(value, bool):
        return Cell("Yes" if value else "No")
    if isinstance(value, int | float):
        return Cell(str(value) if column.endswith("year") else wording.number(value), "number", value)
    if type(value) is datetime.date:
        return Cell(wording.day(value), order=value.toordinal())
    text = as_text(value)
    return Cell(text, "long" if len(text) > LONGEST_UNBROKEN else "nowrap")
