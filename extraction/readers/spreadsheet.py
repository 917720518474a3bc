"""Excel workbooks: the values of each sheet, and not the formulas."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from .blocks import Block, Reading
from .office import Package
from .sheets import Spans, sheet_blocks, written

# openpyxl tells neither in the mode that streams a sheet, and its other mode takes 50 times a file's size.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "XLSX")
    try:
        blocks, uncalculated = _sheets(content, package)
    except UnreadableError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise UnreadableError(f"It is not an XLSX file, or it is damaged: {error}.") from None
    reading = package.reading(blocks)
    if uncalculated:
        reading.warnings.append(
            f"Formulas without a stored value were not read ({uncalculated:,}). "
            "Open the file in a spreadsheet program, and save it."
        )
    return reading


def _sheets(content: bytes, package: Package) -> tuple[list[Block], int]:
    """With openpyxl, since faster readers drop the format, and that is where a sheet has its currency."""
    blocks, uncalculated = [], 0
    with (
        warnings.catch_warnings(action="ignore"),  # of styles and extensions that it would not save
        closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as workbook,
    ):
        sheets: list[Any] = workbook.worksheets
        if not sheets:
            raise UnreadableError("No sheet can be found in it. Save it as an Excel Workbook, not as Strict.")
        for sheet in sheets:
            source = package.content(sheet._worksheet_path)
            uncalculated += len(_UNCALCULATED.findall(source))
            blocks += sheet_blocks(sheet.title, _cells(sheet), _spans(source))
    return blocks, uncalculated


def _cells(sheet: Any) -> Iterator[GridCell]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
        yield GridCell(cell.row - 1, cell.column - 1, written(cell.value, cell.number_format or ""))


def _spans(source: bytes) -> Spans:
    ranges: list[Any] = [range_boundaries(each.decode()) for each in _MERGED.findall(source)]
    return {(top - 1, left - 1): (bottom - top + 1, right - left + 1) for left, top, right, bottom in ranges}
