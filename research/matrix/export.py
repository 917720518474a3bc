"""A matrix as a workbook, as CSV or as a page."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from ...core.errors import UsageError
from ...core.sheets import as_text, csv_bytes, workbook
from ..answers.results import Quote
from .results import NOT_FOUND, Cell, Matrix

FORMATS = ("xlsx", "csv", "html")
ANSWER_WIDTH = 28
ODD_COLOUR, FAINT_COLOUR = "FFF2CC", "808080"
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def exported(matrix: Matrix, format: str) -> bytes:
    if checked_format(format) == "html":
        return _TEMPLATES.get_template("matrix.html").render(matrix=matrix, source=source).encode()
    return csv_bytes(_rows(matrix, is_typed=False)) if format.lower() == "csv" else _workbook(matrix)


def checked_format(format: str) -> str:
    if format.lower() not in FORMATS:
        wanted = format or "a file without an ending"
        raise UsageError(f"A matrix is written as xlsx, csv or html, and not as {wanted}.")
    return format.lower()


def source(cell: Cell, quote: Quote) -> str:
    """The page or section, and whether it is of an amendment or was amended."""
    place = f"p. {quote.page}" if quote.page else quote.section
    is_amended = cell.citations[0].document != cell.document
    origin = (
        quote.document if quote.document != cell.document else "before its amendment" if is_amended else None
    )
    return ", ".join(filter(None, [origin, place]))


def _rows(matrix: Matrix, is_typed: bool) -> Iterator[list[Any]]:
    """The headers, and a row for each document, in which each answer has its quotes beside it."""
    names = [column[0].column for column in matrix.columns]
    yield ["Document", *(each for name in names for each in (name, f"{name} (quotes)"))]
    for row in matrix.rows:
        yield [row[0].path, *(each for cell in row for each in (_shown(cell, is_typed), _quotes(cell)))]


def _shown(cell: Cell, is_typed: bool) -> Any:
    is_native = cell.value_type == "date" or (
        is_typed and cell.value_type in ("amount", "duration", "number")
    )
    return cell.typed if is_native else cell.answer or NOT_FOUND


def _quotes(cell: Cell) -> str:
    quotes = [
        f"“{' '.join(quote.quote.split())}”" + (f" ({place})" if (place := source(cell, quote)) else "")
        for quote in cell.citations
    ]
    remarks = [cell.review and f"{cell.review.capitalize()}.", cell.odd and f"Odd one out. {cell.odd}."]
    return "\n".join(filter(None, [*remarks, *quotes]))


def _details(matrix: Matrix) -> Iterator[list[Any]]:
    """Yield a row for each cell, for filters and pivot tables."""
    yield [
        "Document",
        "Question",
        "Answer",
        "Value",
        "Unit",
        "Confidence",
        "Odd one out",
        "Review",
        "Page",
        "Quote",
    ]
    for cell in matrix.cells:
        page, quote = (cell.citations[0].page, cell.citations[0].quote) if cell.citations else (None, None)
        said = cell.answer or NOT_FOUND, cell.typed, cell.unit, cell.confidence if cell.answer else None
        yield [cell.path, cell.question, *said, cell.odd, cell.review, page, quote]


def _workbook(matrix: Matrix) -> bytes:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = workbook({"Matrix": _rows(matrix, is_typed=True), "Cells": _details(matrix)})
    sheet = book.worksheets[0]
    sheet.freeze_panes = "B2"
    for column in range(2, sheet.max_column, 2):
        sheet.column_dimensions[get_column_letter(column)].width = ANSWER_WIDTH
    for line in sheet.iter_rows():
        for each in line:
            each.alignment = Alignment(wrap_text=True, vertical="top", horizontal="left")
    for line, row in zip(sheet.iter_rows(min_row=2, min_col=2), matrix.rows, strict=True):
        for answer, quotes, cell in zip(line[::2], line[1::2], row, strict=True):
            quotes.font = Font(color=FAINT_COLOUR, size=9)
            if cell.unit and not isinstance(answer.value, str):
                answer.number_format = (
                    f'#,##0{"" if isinstance(cell.value, int) else ".0#"} "{as_text(cell.unit)}"'
                )
            if cell.odd:
                answer.fill = PatternFill("solid", fgColor=ODD_COLOUR)
    for each in book.worksheets:
        each.auto_filter.ref = each.dimensions
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
