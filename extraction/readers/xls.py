"""Excel's workbooks from before 2007."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from . import delimited, html, spreadsheet
from .blocks import Block, Reading
from .decoding import decode
from .sheets import sheet_blocks, written


def read(content: bytes, password: str | None) -> Reading:
    # Banks and web applications give this ending to whatever Excel will open.
    if content.startswith(b"PK"):
        return spreadsheet.read(content, password)
    if not content.startswith((b"\xd0\xcf\x11\xe0", b"\x09")):
        return _read_text(content)
    try:
        return Reading(_blocks(content))
    except UnreadableError:
        raise
    except Exception as error:  # xlrd lets through whatever a damaged record makes it raise
        if "encrypted" in str(error):
            raise UnreadableError("It has a password. Save a copy without one.") from None
        raise UnreadableError(f"It is not an XLS file, or it is damaged: {error}.") from None


def _read_text(content: bytes) -> Reading:
    text = decode(content).lstrip()
    if not text.startswith("<"):
        return delimited.read(content, None)
    if "<table" not in text:
        raise UnreadableError("It is XML under the ending of a workbook. Save it as an XLSX file.")
    return html.read(content, None)


def _blocks(content: bytes) -> list[Block]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    blocks = []
    for sheet in book.sheets():
        spans = {(top, left): (end - top, right - left) for top, end, left, right in sheet.merged_cells}
        blocks += sheet_blocks(sheet.name, _cells(book, sheet), spans)
    return blocks


def _cells(book: Any, sheet: Any) -> Iterator[GridCell]:
    for row in range(sheet.nrows):
        for col, cell in enumerate(sheet.row(row)):
            format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            yield GridCell(row, col, written(_value(book, cell), format.format_str if format else ""))


def _value(book: Any, cell: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return moment.time() if cell.value < 1 else moment
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value)
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
