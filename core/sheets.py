"""Rows as CSV, XLSX or Markdown. Text stays text: it never becomes a formula, a link or markup."""

import csv
import datetime
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from openpyxl import Workbook

# The first row holds the headers.
Rows = Iterable[Sequence[Any]]
WIDEST_COLUMN = 60
LONGEST_CELL = 32_767  # in Excel
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_MARKUP = re.compile(r"([\\`*_\[\]<>|&])")


def as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    written = json.dumps(value, default=str) if isinstance(value, dict) else value
    return "" if written is None else _CONTROL_CHARACTERS.sub("", str(written))


def write_csv(file: TextIO, rows: Rows) -> None:
    csv.writer(file).writerows(map(_csv_cell, row) for row in rows)


def markdown_lines(rows: Rows) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield f"| {' | '.join(map(markdown_text, row))} |"
        if number == 0:
            yield "|" + " --- |" * len(row)


def markdown_text(value: Any) -> str:
    """Escape a value for Markdown, on one line."""
    return _MARKUP.sub(r"\\\1", " ".join(as_text(value).split()))


def csv_bytes(rows: Rows) -> bytes:
    text = io.StringIO()
    write_csv(text, rows)
    # Without the mark at its start, Excel would garble a currency's sign.
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Rows, title: str = "Sheet") -> bytes:
    content = io.BytesIO()
    workbook({title: rows}).save(content)
    return content.getvalue()


def workbook(sheets: Mapping[str, Rows]) -> "Workbook":
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(re.sub(r"[^\w .-]", " ", title)[:31].strip() or "Sheet")
        for row in rows:
            sheet.append([_xlsx_cell(value) for value in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # openpyxl takes what starts with = for a formula
            column[0].font = Font(bold=True)
            width = max(len(as_text(cell.value)) for cell in column) + 2
            sheet.column_dimensions[column[0].coordinate.rstrip("1")].width = min(width, WIDEST_COLUMN)
        sheet.freeze_panes = "A2"
    return book


def _csv_cell(value: Any) -> Any:
    """Guard a CSV cell, since a spreadsheet would run text that starts like a formula."""
    if isinstance(value, int | float):
        return value
    written = as_text(value)
    return f"'{written}" if written.lstrip().startswith(("=", "+", "-", "@")) else written


def _xlsx_cell(value: Any) -> Any:
    # Excel has no time zones, so a time is given as text.
    is_native = value is None or isinstance(value, int | float) or type(value) is datetime.date
    return value if is_native else as_text(value)[:LONGEST_CELL]
