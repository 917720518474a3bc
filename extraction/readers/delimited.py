"""CSV and TSV files, as any country's spreadsheet saves them."""

import csv
import io
import re
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from .blocks import Reading
from .decoding import decode
from .notation import plainly, with_decimal_points
from .sheets import sheet_blocks

DELIMITERS = "\t;,|"  # the first that fits best
SAMPLE_ROWS = 200
_STATED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_END = "\x00end"

csv.field_size_limit(2**31 - 1)


def read(content: bytes, password: str | None) -> Reading:
    text = decode(content)
    if stated := _STATED.match(text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    cells, warnings = with_decimal_points(_cells(text, delimiter), is_likely=delimiter == ";")
    cells = [replace(cell, text=plainly(cell.text)) for cell in cells]
    return Reading(sheet_blocks(None, cells), warnings=warnings)


def _rows(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows have as many cells as the row before. Title rows defeat csv.Sniffer."""
    widths = [len(row) for row in islice(_rows(text, delimiter), SAMPLE_ROWS) if row]
    return sum(a == b > 1 for a, b in pairwise(widths)), sum(width > 1 for width in widths)


def _cells(text: str, delimiter: str) -> list[GridCell]:
    rows, cells, line = _rows(f"{text}\n{_END}", delimiter), [], 1
    for number, row in enumerate(rows):
        if row == [_END]:
            return cells
        if not (row and row[-1].endswith(_END)):
            cells += [GridCell(number, col, cell.strip()) for col, cell in enumerate(row) if cell.strip()]
            line = rows.line_num + 1
    raise UnreadableError(f"Line {line} opens a quotation mark that is never closed. Close or double it.")
