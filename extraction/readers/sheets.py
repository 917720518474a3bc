"""What spreadsheets of all formats share: how a value is written, and where a sheet's tables begin."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from ..tables.structure import Row, rows_of
from .blocks import Block, Role
from .tables import grid_blocks

MOST_CELLS = 2_000_000
# "[$CHF-807]" names a currency, and "[$-409]" only a language.
_CURRENCY = re.compile(r'\[\$([^]-]+)|"\s?([A-Z]{3})\s?"|(?<!\[)([$€£¥₹])')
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
    grids = (Grid(tuple(cell for row in rows for cell in row)) for rows in _stacked(rows_of(filled)))
    blocks = [block for grid in grids for block in grid_blocks(grid)]
    return [Block(name, Role.HEADING), *blocks] if name and blocks else blocks


def written(value: object, format: str = "") -> str:
    """A cell's value, with the unit that only its format shows."""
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
        amount = f"{abs(value):,.{2 if abs(value) >= 1 else 6}f}"
        amount = re.sub(r"(\.\d\d\d*?)0*$", r"\1", amount).removesuffix(".00")
        return f"{'-' * (value < 0)}{currency}{' ' * currency.isalpha()}{amount}"
    if re.fullmatch("00+", format):  # a postcode or an account's number
        return f"{value:0{len(format)}.15g}"
    return f"{value:.15g}"


def _stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """An empty row alone parts nothing. A new table begins where words head a column of figures again."""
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
    """A year is no figure, as it often heads a column."""
    return {cell.col for cell in row if _NUMERIC.fullmatch(cell.text) and not _YEAR.fullmatch(cell.text)}
