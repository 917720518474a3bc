"""Spreadsheets, and tables of delimited text."""

import csv
import datetime
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, StringIO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

from ...core.errors import UnreadableError
from .archive import open_archive, with_properties
from .blocks import Block, Reading, Role
from .cleaning import one_line, printable
from .decoding import decode
from .tables import table_blocks

DELIMITERS = "\t;,|"
SAMPLE_LINES = 50
MOST_CELLS = 20_000_000


def read_workbook(content: bytes) -> Reading:
    archive = open_archive(content) if content.startswith(b"PK") else None
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    except PasswordError as error:
        raise UnreadableError("It is protected by a password. Save a copy without one.") from error
    blocks: list[Block] = []
    for sheet in workbook.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        tables = _stacked_tables(_grid(workbook.get_sheet_by_name(sheet.name)))
        if rows := [block for table in tables for block in table_blocks(table)]:
            blocks += [Block(one_line(sheet.name), Role.HEADING), *rows]
    reading = with_properties(archive, blocks) if archive else Reading(blocks)
    if blocks and reading.title == blocks[0].text:
        reading.title = None  # a sheet's name is not the workbook's
    return reading


def read_delimited(content: bytes) -> Reading:
    text = printable(decode(content))
    lines = text.splitlines()
    if lines and lines[0].startswith("sep="):  # Excel's hint
        text = "\n".join(lines[1:])
    delimiter = max(DELIMITERS, key=lambda candidate: _regular_rows(lines[:SAMPLE_LINES], candidate))
    rows = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    return Reading(table_blocks(list(rows)))


def _regular_rows(lines: list[str], delimiter: str) -> int:
    """How many rows this delimiter cuts into the same number of cells. Title rows defeat csv.Sniffer."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1)
    return max(widths.values(), default=0)


def _grid(sheet: CalamineSheet) -> list[list[str]]:
    if sheet.height * sheet.width > MOST_CELLS:
        raise UnreadableError(f"The sheet {sheet.name} has over {MOST_CELLS:,} cells. Split it.")
    grid = [[_shown(value) for value in row] for row in sheet.to_python()]
    top, left = sheet.start or (0, 0)
    for (first_row, first_column), (last_row, last_column) in sheet.merged_cell_ranges or []:
        rows = grid[first_row - top : last_row - top + 1] if first_row >= top else []
        if not rows or not 0 <= first_column - left < len(rows[0]):
            continue
        columns = slice(first_column - left, last_column - left + 1)
        value = rows[0][columns.start]
        for row in rows:
            row[columns] = [value] * len(row[columns])
    return grid


def _stacked_tables(grid: list[list[str]]) -> Iterator[list[list[str]]]:
    """After an empty row, words above what were figures begin another table."""
    start = 0
    for index in range(3, len(grid) - 1):
        if any(grid[index - 1]) or not any(grid[index]):
            continue
        pairs = zip(grid[index - 2], grid[index], grid[index + 1], strict=True)
        below_figures = [(cell, below) for above, cell, below in pairs if above[:1].isdigit()]
        if below_figures and all(cell[:1].isalpha() and below[:1].isdigit() for cell, below in below_figures):
            yield grid[start:index]
            start = index
    yield grid[start:]


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the precision that spreadsheets show
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
