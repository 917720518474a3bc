"""Sorts and filters the rows of a matrix."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ...core.text import unaccented
from .odd_ones import comparable
from .results import Cell, Matrix


class Having(StrEnum):
    ODD = "odd"
    MISSING = "missing"
    UNREVIEWED = "unreviewed"


@dataclass(frozen=True)
class Arrangement:
    sort: int | None = None  # a column, counted from 0
    descending: bool = False
    having: Having | None = None  # such a cell, in the column that is sorted by or else in any
    words: str | None = None


def arranged(matrix: Matrix, how: Arrangement) -> Matrix:
    column = how.sort if how.sort is not None and 0 <= how.sort < len(matrix.columns) else None
    rows = [row for row in matrix.rows if _passes(row, row if column is None else [row[column]], how)]
    if column is not None:
        rows.sort(key=lambda row: _order(row[column]), reverse=how.descending)
        # Either way, values come before sentences, and empty cells last.
        rows.sort(key=lambda row: (row[column].answer is None, row[column].value is None))
    return replace(matrix, cells=[cell for row in rows for cell in row])


def _passes(row: list[Cell], cells: list[Cell], how: Arrangement) -> bool:
    tests = {
        None: True,
        Having.ODD: any(cell.odd for cell in cells),
        Having.MISSING: not all(cell.answer for cell in cells),
        Having.UNREVIEWED: not all(cell.review for cell in cells),
    }
    said = _folded(" ".join([row[0].path, *(cell.answer or "" for cell in row)]))
    return tests[how.having] and all(word in said for word in _folded(how.words or "").split())


def _order(cell: Cell) -> tuple[str, float, str]:
    value, unit = comparable(cell)
    if isinstance(value, str):
        return "", 0, _folded(str(cell.value or cell.answer or ""))
    return unit or "", value, ""


def _folded(text: str) -> str:
    return unaccented(text).casefold()
