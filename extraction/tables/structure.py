"""Finds a grid's parts: the titles above it, its header rows, and the labels of its groups of rows."""

import re
import statistics
import unicodedata
from bisect import bisect_left
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby, pairwise

from ...core.tables import Grid, GridCell
from ..language.marks import NOTE_MARK, with_notes_apart
from .wording import says

MOST_HEADER_ROWS = 5
_FIGURE = re.compile(rf"\W*\d(?:[.,' -]*\d)*\W*(?:{NOTE_MARK})?")
_PERIOD = re.compile(rf"(19|20)\d\d([-–/]\d\d(\d\d)?)?\W?(?:{NOTE_MARK})?")
_LEADING_SIGNS = set("$€£¥")
_SIGNS = _LEADING_SIGNS | {")", "%", ")%"}

Row = list[GridCell]


def settled(grid: Grid) -> tuple[list[str], Grid]:
    """The lines above the header, and the rest without empty rows or columns, its `header_rows` known."""
    filled = [_squeezed(cell) for cell in grid.cells if cell.text.strip()]
    rows = _with_signs_joined(rows_of(filled))
    first = _first_row(rows, grid.header_rows)
    titles = [" ".join(cell.text for cell in row) for row in rows[:first]]
    rows = rows[first:]
    if grid.header_rows is None:
        header_rows = _count_header_rows(rows)
    else:
        header_rows = sum(row[0].row < grid.header_rows for row in rows[:-1])
    cells = _renumbered([cell for row in _with_headers_spread(rows, header_rows) for cell in row])
    return titles, replace(
        grid, cells=cells, header_rows=header_rows, caption=_clean(grid.caption or "") or None
    )


def _squeezed(cell: GridCell) -> GridCell:
    text = _clean(cell.text)
    return cell if text == cell.text else replace(cell, text=text)


def _clean(text: str) -> str:
    """Put a cell's text on one line, without half a surrogate pair, which cannot be stored."""
    text = unicodedata.normalize("NFC", " ".join(text.split())).encode(errors="replace").decode()
    return with_notes_apart(text)


def rows_of(cells: list[GridCell] | tuple[GridCell, ...]) -> list[Row]:
    """Group cells by the row in which each starts."""
    ordered = sorted(cells, key=lambda cell: (cell.row, cell.col))
    return [list(row) for _, row in groupby(ordered, key=lambda cell: cell.row)]


def is_figure(text: str) -> bool:
    """Whether it is a figure. A year is none, as it is more often a column's name."""
    return bool(_FIGURE.fullmatch(text)) and not _PERIOD.fullmatch(text)


def _with_signs_joined(rows: list[Row]) -> list[Row]:
    """Join figures to the $ and ) that web pages put in columns of their own, to line them up."""
    single = [cell for row in rows for cell in row if cell.col_span == 1]
    signs = {cell.col for cell in single if cell.text in _SIGNS}
    signs -= {cell.col for cell in single if cell.text not in _SIGNS}
    return [reduce(partial(_add_or_join, signs), row, []) for row in rows] if signs else rows


def _add_or_join(sign_cols: set[int], row: Row, cell: GridCell) -> Row:
    last = row[-1] if row else None
    if last and last.col in sign_cols and last.text in _LEADING_SIGNS:
        return [*row[:-1], replace(cell, text=last.text + cell.text)]
    if last and cell.col in sign_cols and cell.text in _SIGNS - _LEADING_SIGNS:
        return [*row[:-1], replace(last, text=last.text + cell.text)]
    return [*row, cell]


def _first_row(rows: list[Row], header_rows: int | None) -> int:
    """Find the table's first row, beneath any title or notes."""
    usual = statistics.median_high(map(len, rows)) if rows and not header_rows else 0
    first = next((number for number, row in enumerate(rows) if len(row) > max(1, usual / 2)), len(rows))
    while 0 < first < len(rows) and _is_upper_header(rows[first - 1], rows[first:]):
        first -= 1
    left = min((row[0].col for row in rows), default=0)
    stated = (number for number, row in enumerate(rows[:first]) if row[0].row < (header_rows or 0))
    return next((number for number in stated if rows[number][0].col > left), first)


def _is_upper_header(row: Row, beneath: list[Row]) -> bool:
    if row[0].row + 1 < beneath[0][0].row or any(is_figure(cell.text) for cell in row):
        return False
    left = min(each[0].col for each in beneath)
    if len(row) == 1:
        return row[0].col > left and (row[0].col_span > 1 or len(beneath[0]) == 1)
    is_merged = any(cell.col_span > 1 or cell.row_span > 1 for cell in row)
    return is_merged or row[0].col > left or _repeats_itself(beneath[0])


def _repeats_itself(row: Row) -> bool:
    return len({cell.text for cell in row}) < len(row)


def _count_header_rows(rows: list[Row]) -> int:
    if len(rows) < 2 or not _may_be_header(rows[0], rows):
        return 0
    count = 1
    while count < min(MOST_HEADER_ROWS, len(rows) - 1) and _continues_header(rows, count):
        count += 1
    return count


def _may_be_header(row: Row, rows: list[Row]) -> bool:
    """Figures head columns only beside an empty corner."""
    return not any(is_figure(cell.text) for cell in row) or row[0].col > min(each[0].col for each in rows)


def _continues_header(rows: list[Row], number: int) -> bool:
    above, row = rows[number - 1], rows[number]
    left = min(each[0].col for each in rows)
    if len(row) == 1 and row[0].col == left:
        return False
    divides = any(sum(cell.col in upper.cols for cell in row) > 1 for upper in above if upper.col_span > 1)
    if any(is_figure(cell.text) for cell in row):
        return divides and row[0].col > left
    is_unnamed = not {cell.col for cell in row[1:]} <= {col for cell in above for col in cell.cols}
    has_figures = any(is_figure(cell.text) for each in rows[number + 1 : number + 4] for cell in each)
    return divides or (is_unnamed and _repeats_itself(row)) or (row[0].col > left and has_figures)


def _with_headers_spread(rows: list[Row], header_rows: int) -> list[Row]:
    """Spread a header over its columns, as a CSV file cannot merge cells."""
    spread = list(rows)
    for number, (row, beneath) in enumerate(pairwise(rows[:header_rows])):
        if _repeats_itself(beneath) and all(cell.col_span == 1 for cell in row):
            named = {cell.col for cell in beneath}
            ends = [*(cell.col for cell in row[1:]), beneath[-1].col + 1]
            spread[number] = [
                replace(cell, col_span=max(1, end - cell.col)) if cell.col in named else cell
                for cell, end in zip(row, ends, strict=True)
            ]
    return spread


def _renumbered(cells: list[GridCell]) -> tuple[GridCell, ...]:
    """Renumber the cells, counting only the rows and columns in which some cell starts."""
    rows, cols = sorted({cell.row for cell in cells}), sorted({cell.col for cell in cells})
    return tuple(_placed(cell, rows, cols) for cell in cells)


def _placed(cell: GridCell, rows: list[int], cols: list[int]) -> GridCell:
    row, col = bisect_left(rows, cell.row), bisect_left(cols, cell.col)
    row_span, col_span = bisect_left(rows, cell.rows.stop) - row, bisect_left(cols, cell.cols.stop) - col
    if (row, col, row_span, col_span) == (cell.row, cell.col, cell.row_span, cell.col_span):
        return cell
    return GridCell(row, col, cell.text, row_span, col_span, cell.indent)


def group_labels(rows: list[Row]) -> list[str]:
    """Find the labels that each row of the body stands under, such as Net sales for Products."""
    labels, open_groups = [], []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        is_label = following is not None and _is_label(row, following)
        open_groups = [group for group in open_groups if _holds(group, row[0], is_label)]
        labels.append(", ".join(label.text.rstrip(": ") for label, _ in open_groups))
        if following and is_label:
            open_groups.append((row[0], following[0].indent > row[0].indent))
        elif says("total", row[0].text):
            open_groups = open_groups[:-1]
    return labels


def _is_label(row: Row, following: Row) -> bool:
    label = row[0]
    if len(row) > 1 or label.col > 0 or len(label.text) > 120:
        return False
    return label.text.endswith(":") or label.col_span > 1 or following[0].indent > label.indent


def _holds(group: tuple[GridCell, bool], first: GridCell, is_label: bool) -> bool:
    """Whether a group holds this row. An indented one ends with the indentation, any other at a label."""
    label, is_indented = group
    return first.indent > label.indent if is_indented else not is_label
