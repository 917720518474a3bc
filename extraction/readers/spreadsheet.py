"""Excel workbooks: the values of each sheet, and not the formulas."""

import datetime
import io
import re
import warnings
from contextlib import closing
from typing import Any

import openpyxl

from ...core.errors import UnreadableError
from .blocks import Block, Reading, Role
from .office import Package
from .tables import table_blocks

# "[$CHF-807]" names a currency, and "[$-409]" only a language.
_CURRENCY = re.compile(r'\[\$([^]-]+)|"\s?([A-Z]{3})\s?"|(?<!\[)([$€£¥₹])')


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "XLSX")
    try:
        sheets = _sheets(content)
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise UnreadableError(f"It is not an XLSX file, or it is damaged: {error}.") from None
    blocks: list[Block] = []
    for name, rows in sheets.items():
        if table := table_blocks(rows):
            blocks += [Block(name, Role.HEADING), *table]
    return package.reading(blocks)


def _sheets(content: bytes) -> dict[str, list[list[str]]]:
    """With openpyxl, since faster readers drop the format, and that is where a sheet has its currency."""
    with (
        warnings.catch_warnings(action="ignore"),  # of styles and extensions that it would not save
        closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as workbook,
    ):
        return {sheet.title: _rows(sheet) for sheet in workbook.worksheets}


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return [[_text(cell.value, cell.number_format or "") for cell in row] for row in sheet.iter_rows()]


def _text(value: object, format: str) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, format)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _number(value: float, format: str) -> str:
    """With as many digits as Excel keeps, and no ".0"."""
    if "%" in re.sub(r'"[^"]*"|\\.', "", format):
        return f"{value * 100:.12g}%"
    if found := _CURRENCY.search(format):
        currency = found[1] or found[2] or found[3]
        amount = f"{abs(value):,.2f}".removesuffix(".00")
        return f"{'-' * (value < 0)}{currency}{' ' * currency.isalpha()}{amount}"
    return f"{value:.15g}"
