"""Excel workbooks: the values of each sheet, and not the formulas."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from .blocks import Block, Reading, hidden_warnings
from .number_formats import written
from .office import Package
from .runs import Look, Run, look_of, text_of_runs
from .sheets import Spans, sheet_blocks

# openpyxl tells neither in the mode that streams a sheet, and its other mode takes 50 times a file's size.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "XLSX")
    try:
        blocks, uncalculated, hidden = _sheets(content, package)
    except UnreadableError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise UnreadableError(f"It is not an XLSX file, or it is damaged: {error}.") from None
    reading = package.reading(blocks)
    reading.warnings += hidden_warnings("sheets", hidden)
    if uncalculated:
        reading.warnings.append(
            f"Formulas without a stored value were not read ({uncalculated:,}). "
            "Open the file in a spreadsheet program, and save it."
        )
    return reading


def _sheets(content: bytes, package: Package) -> tuple[list[Block], int, list[str]]:
    """Read the visible sheets, count the uncalculated formulas, and name the hidden sheets."""
    # With openpyxl, since faster readers drop the format, and that is where a sheet has its currency.
    blocks, uncalculated = [], 0
    with (
        warnings.catch_warnings(action="ignore"),  # of styles and extensions that it would not save
        closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, rich_text=True)) as workbook,
    ):
        sheets: list[Any] = workbook.worksheets
        if not sheets:
            raise UnreadableError("No sheet can be found in it. Save it as an Excel Workbook, not as Strict.")
        hidden = [sheet for sheet in sheets if sheet.sheet_state != "visible"]
        for sheet in (sheet for sheet in sheets if sheet not in hidden):
            source = package.content(sheet._worksheet_path)
            uncalculated += len(_UNCALCULATED.findall(source))
            blocks += sheet_blocks(sheet.title, _cells(sheet, source), _spans(source))
    return blocks, uncalculated, [sheet.title for sheet in hidden]


def _cells(sheet: Any, source: bytes) -> Iterator[GridCell]:
    """Yield cells from the sheet's parser, since its rows would drop the formatting within a cell."""
    book = sheet.parent
    formats = book.epoch, book._date_formats, book._timedelta_formats
    parser = WorkSheetParser(io.BytesIO(source), sheet._shared_strings, True, *formats, rich_text=True)
    for _, row in parser.parse():
        for cell in (ReadOnlyCell(sheet, **each) for each in row if each["value"] is not None):
            yield GridCell(cell.row - 1, cell.column - 1, _text(cell))


def _text(cell: Any) -> str:
    if isinstance(cell.value, CellRichText):
        return text_of_runs(Run(str(run), _look(getattr(run, "font", cell.font))) for run in cell.value)
    return "" if cell.font.strike else written(cell.value, cell.number_format or "")


def _look(font: Any) -> Look:
    return look_of(bool(font.strike), {"superscript": 1, "subscript": -1}.get(font.vertAlign, 0))


def _spans(source: bytes) -> Spans:
    ranges: list[Any] = [range_boundaries(each.decode()) for each in _MERGED.findall(source)]
    return {(top - 1, left - 1): (bottom - top + 1, right - left + 1) for left, top, right, bottom in ranges}
