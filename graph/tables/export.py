"""A table as a file."""

import re
from collections import defaultdict
from typing import Any

from pydantic import TypeAdapter

from ...core import sheets
from ...core.tables import CellType, TableFormat
from ...extraction.tables.measures import unit_of
from ...extraction.tables.scales import without_scale
from .reading import LinkedCell, TableDetails

_DETAILS = TypeAdapter(TableDetails)


def exported(table: TableDetails, format: TableFormat, as_written: bool) -> bytes:
    if format is TableFormat.JSON:
        return _DETAILS.dump_json(table, indent=2) + b"\n"
    if format is TableFormat.MARKDOWN:
        return "".join(f"{line}\n" for line in sheets.markdown_lines(written_rows(table))).encode()
    rows = written_rows(table) if as_written else _value_rows(table)
    if format is TableFormat.XLSX:
        return sheets.xlsx_bytes(rows, table.element or "Table")
    return sheets.csv_bytes(rows)


def written_rows(table: TableDetails) -> list[list[Any]]:
    """Lay a table's text out under one row of headers. A label that spans rows is repeated in each."""
    rows: list[list[Any]] = [[None] * table.columns for _ in range(table.header_rows, table.rows)]
    headers: list[list[str]] = [[] for _ in range(table.columns)]
    for cell in table.cells:
        if cell.row < table.header_rows:
            for col in range(cell.col, cell.col + cell.col_span):
                headers[col].append(cell.text)
        for row in _body_rows(cell, table):
            rows[row][cell.col] = cell.text
    return [[" ".join(parts) for parts in headers], *rows]


def _value_rows(table: TableDetails) -> list[list[Any]]:
    """Lay a table out with its figures in full. A column's unit moves to its header."""
    headers, *rows = written_rows(table)
    units: dict[int, set[str]] = defaultdict(set)
    for cell in table.cells:
        if cell.row >= table.header_rows and (unit := _unit(cell)):
            units[cell.col].add(unit)
    for cell in table.cells:
        for row in _body_rows(cell, table):
            rows[row][cell.col] = _value(cell, is_mixed=len(units[cell.col]) > 1)
    return [[_header(header, units[col]) for col, header in enumerate(headers)], *rows]


def _body_rows(cell: LinkedCell, table: TableDetails) -> range:
    """Find the rows that a cell fills. A figure stands only in its first, so that a sum counts it once."""
    first, height = cell.row - table.header_rows, cell.row_span if cell.value is None or cell.col == 0 else 1
    return range(first, first + height) if first >= 0 else range(0)


def _unit(cell: LinkedCell) -> str | None:
    if cell.type is CellType.NUMBER:
        return unit_of(cell.text)
    return "%" if cell.type is CellType.PERCENT else cell.currency


def _value(cell: LinkedCell, is_mixed: bool) -> Any:
    if cell.value is None:
        return (
            cell.date if cell.precision == "day" else without_scale(cell.text) if cell.col == 0 else cell.text
        )
    number = int(cell.value) if cell.value.is_integer() else cell.value
    return f"{number} {_unit(cell)}" if is_mixed and _unit(cell) else number


def _header(text: str, units: set[str]) -> str:
    text = without_scale(text)
    unit = next(iter(units)) if len(units) == 1 else ""
    is_named = not unit or re.search(rf"(?<![A-Za-z]){re.escape(unit)}(?![A-Za-z])", text)
    return text if is_named else f"{text} ({unit})".strip()
