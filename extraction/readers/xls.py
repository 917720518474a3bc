"""Excel's workbooks from before 2007."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from . import delimited, html, mhtml, spreadsheet, spreadsheet_xml
from .blocks import Reading, hidden_warnings
from .decoding import decode
from .number_formats import written
from .runs import Look, Run, look_of, text_of_runs
from .sheets import sheet_blocks


def read(content: bytes, password: str | None) -> Reading:
    # Banks and web applications give this ending to whatever Excel will open.
    if content.startswith(b"PK"):
        return spreadsheet.read(content, password)
    if not content.startswith((b"\xd0\xcf\x11\xe0", b"\x09")):
        return _read_text(content)
    try:
        return _read_book(content)
    except UnreadableError:
        raise
    except Exception as error:  # xlrd lets through whatever a damaged record makes it raise
        if "encrypted" in str(error):
            raise UnreadableError("It has a password. Save a copy without one.") from None
        raise UnreadableError(f"It is not an XLS file, or it is damaged: {error}.") from None


def _read_text(content: bytes) -> Reading:
    if mhtml.is_mhtml(content):
        return mhtml.read(content, None)
    text = decode(content).lstrip()
    if not text.startswith("<"):
        return delimited.read(content, None)
    if spreadsheet_xml.is_workbook(text):
        return spreadsheet_xml.read_text(text)
    if "<table" not in text.lower():
        raise UnreadableError("It is HTML or XML with no table in it. Save it as an XLSX file.")
    return html.read_page(text)


def _read_book(content: bytes) -> Reading:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    blocks = []
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        spans = {(top, left): (end - top, right - left) for top, end, left, right in sheet.merged_cells}
        blocks += sheet_blocks(sheet.name, _cells(book, sheet), spans)
    hidden = [sheet.name for sheet in book.sheets() if sheet.visibility]
    return Reading(blocks, warnings=hidden_warnings("sheets", hidden))


def _cells(book: Any, sheet: Any) -> Iterator[GridCell]:
    for row in range(sheet.nrows):
        for col, cell in enumerate(sheet.row(row)):
            style = book.xf_list[cell.xf_index]
            format = book.format_map.get(style.format_key)
            text = written(_value(book, cell), format.format_str if format else "")
            # Where in the text each font begins.
            fonts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, col), ()), (None, 0)]
            runs = (Run(text[start:end], _look(book, font)) for (start, font), (end, _) in pairwise(fonts))
            yield GridCell(row, col, text_of_runs(runs))


def _look(book: Any, index: int) -> Look:
    if index >= len(book.font_list):
        return Look.PLAIN
    font = book.font_list[index]
    return look_of(bool(font.struck_out), {1: 1, 2: -1}.get(font.escapement, 0))


def _value(book: Any, cell: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return moment.time() if cell.value < 1 else moment
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value)
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
