"""A report's rows, made ready to show. A column `…quote` is cited by its `…document` and `…page`."""

import datetime
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from ...core.extraction import EntityType, Relation, Tier
from ...core.sheets import as_text
from ...core.text import unaccented
from ...graph.database import Row
from ...graph.free_cypher import Rows
from ...graph.paging import Page, page_of
from ...graph.reports.running import hash_columns
from . import wording

ROWS_A_PAGE = 250
LONGEST_UNBROKEN = 24
LONGEST_LIST = 12
CODES = {*EntityType, *Relation, *Tier, "AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES", "DUPLICATES"}
# Their values are codes in lower case.
CODED_COLUMNS = {"signals", "weakest_part"}


@dataclass(frozen=True)
class Cell:
    text: str
    style: Literal["number", "nowrap", "long"] = "nowrap"
    cited: Row | None = None


@dataclass(frozen=True)
class Table:
    """`columns` gives each one's name, and whether it holds numbers."""

    columns: list[tuple[str, bool]]
    rows: Page[list[Cell]]
    truncated: bool


def sorted_rows(found: Rows, sort: str | None) -> Rows:
    """By the column that `sort` names, after a minus for the largest first. Empty cells go last."""
    column = (sort or "").removeprefix("-")
    if column not in found.columns:
        return found
    filled = [row for row in found.rows if as_text(row[column])]
    filled.sort(key=lambda row: _order(row[column]), reverse=column != sort)
    return replace(found, rows=filled + [row for row in found.rows if not as_text(row[column])])


def table_of(found: Rows, offset: int = 0) -> Table:
    quotes = [name for name in found.columns if _beside(name, "document") in found.columns]
    pages = {_beside(name, "page") for name in quotes}
    hidden = pages | hash_columns(found.rows)
    names = [name for name in found.columns if name not in hidden]
    page = page_of(found.rows, offset if offset < len(found.rows) else 0, ROWS_A_PAGE)
    rows = [
        [_quoted(row, name) if name in quotes else _cell(name, row[name]) for name in names] for row in page
    ]
    columns = [(name, any(row[n].style == "number" for row in rows)) for n, name in enumerate(names)]
    return Table(columns, page.holding(rows), found.truncated)


def _order(value: Any) -> tuple[Any, ...]:
    """Numbers by size, and then text as in a dictionary, with "file 2" before "file 10"."""
    if isinstance(value, int | float):
        return 0, value
    parts = re.split(r"([0-9]+)", unaccented(as_text(value)).casefold())
    return 1, [part.zfill(20) if n % 2 else part for n, part in enumerate(parts)]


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
        return Cell(str(value) if column.endswith("year") else wording.number(value), "number")
    if type(value) is datetime.date:
        return Cell(wording.day(value))
    values = value if isinstance(value, list) else [value]
    text = as_text([_worded(column, each) for each in values[:LONGEST_LIST]])
    if values[LONGEST_LIST:]:
        text += f", and {len(values) - LONGEST_LIST:,} more in the download"
    return Cell(text, "long" if len(text) > LONGEST_UNBROKEN else "nowrap")


def _worded(column: str, value: Any) -> Any:
    is_a_code = isinstance(value, str) and (value in CODES or column in CODED_COLUMNS)
    return wording.label(value) if is_a_code else value
