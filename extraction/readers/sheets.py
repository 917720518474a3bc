"""What spreadsheets of all formats share: how a value is written, and where a sheet's tables begin."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from ..tables.sides import second_table
from ..tables.structure import Row, rows_of
from .blocks import Block, Role
from .tables import grid_blocks

MOST_CELLS = 2_000_000
_NUMERIC = re.compile(r"\W*([A-Z]{3} )?\d[\d\W]*")
_YEAR = re.compile(r"(19|20)\d\d")
_NO_VALUE = re.compile(r"\W*(n/?\.?a|tb[acd]|none|null|nil|unknown|pending)?\W*", re.IGNORECASE)

Spans = dict[tuple[int, int], tuple[int, int]]  # the rows and columns of the merged cell at each place


def sheet_blocks(name: str | None, cells: Iterable[GridCell], spans: Spans | None = None) -> list[Block]:
    filled = []
    for cell in (cell for cell in cells if cell.text.strip()):
        span = spans.get((cell.row, cell.col)) if spans else None
        filled.append(replace(cell, row_span=span[0], col_span=span[1]) if span else cell)
        if len(filled) > MOST_CELLS:
            raise UnreadableError(
                f"A sheet has over {MOST_CELLS:,} filled cells, which is the limit. Split it."
            )
    placed = {(cell.row, cell.col): cell for cell in filled}  # a damaged file gives a place many times
    stacked = ([cell for row in rows for cell in row] for rows in _stacked(rows_of(list(placed.values()))))
    grids = (Grid(tuple(table)) for cells in stacked for table in _side_by_side(cells))
    blocks = [block for grid in grids for block in grid_blocks(grid)]
    return [Block(name, Role.HEADING), *blocks] if name and blocks else blocks


def _side_by_side(cells: list[GridCell]) -> Iterator[list[GridCell]]:
    """Split tables that stand side by side. Only an empty column parts them, as a header may repeat."""
    used = {col for cell in cells for col in cell.cols}
    gaps = {col for col in used if col - 1 not in used} - {min(used)}
    first = second_table(cells, gaps) if gaps else None
    if first is None or first not in gaps:
        yield cells
        return
    yield [cell for cell in cells if cell.col < first]
    yield from _side_by_side([cell for cell in cells if cell.col >= first])


def _stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """Split stacked tables. One begins after an empty row, where words head a column of figures again."""
    start, last_full = 0, None
    for number, row in enumerate(rows[:-1]):
        if len(row) < 2:
            continue
        if last_full is not None and _heads_anew(rows[last_full], row, rows[number + 1]):
            gaps = (n for n in range(last_full + 1, number + 1) if rows[n][0].row > rows[n - 1][0].row + 1)
            if first := next(gaps, None):
                yield rows[start:first]
                start = first
        last_full = number
    if rows:
        yield rows[start:]


def _heads_anew(above: Row, row: Row, beneath: Row) -> bool:
    if _figure_columns(row):
        return False
    named = {cell.col for cell in row if not _NO_VALUE.fullmatch(cell.text)}
    return bool(named & _figure_columns(above)) and bool(named & _figure_columns(beneath))


def _figure_columns(row: Row) -> set[int]:
    """Find the columns in which a row has figures. A year is none, as it often heads a column."""
    return {cell.col for cell in row if _NUMERIC.fullmatch(cell.text) and not _YEAR.fullmatch(cell.text)}
