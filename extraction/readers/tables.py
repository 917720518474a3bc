"""Makes blocks of a grid of cells. Each row carries its headers, so that it can be found and quoted alone."""

import re
import statistics
from itertools import zip_longest

from .blocks import Block, Cell, Role
from .lines import paragraph_blocks, squeezed

_FIGURE = re.compile(r"[^\w]*[\d.,' -]*\d[^\w]*")
_YEAR = re.compile(r"(19|20)\d\d")


def table_blocks(grid: list[list[str]], has_header: bool | None = None) -> list[Block]:
    """`has_header` is None where the format does not say whether the first full row is one."""
    rows = [row for row in ([squeezed(cell) for cell in row] for row in grid) if any(row)]
    first = _first_full_row(rows, has_header)
    titles = [block for row in rows[:first] for block in paragraph_blocks(" ".join(row).strip())]
    rows = rows[first:]
    if _is_form(rows, has_header):
        return titles + [_field(row) for row in rows]
    headers: list[str] = []
    if len(rows) > 1 and (has_header or _looks_like_headers(rows[0])):
        headers, rows = rows[0], rows[1:]
    return titles + [_row(headers, row) for row in rows]


def _first_full_row(rows: list[list[str]], has_header: bool | None) -> int:
    """Above it stand a title, notes such as "Exported | 3 March", or the upper half of a header."""
    usual = statistics.median_high(map(_filled, rows)) if rows and not has_header else 0
    return next((number for number, row in enumerate(rows) if _filled(row) > max(1, usual / 2)), len(rows))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _looks_like_headers(row: list[str]) -> bool:
    return not any(_FIGURE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row)


def _is_form(rows: list[list[str]], has_header: bool | None) -> bool:
    """Two columns, with a name and its value in each row."""
    if not rows or has_header or any(_filled(row) != 2 or len(row[0]) > 40 for row in rows):
        return False
    return has_header is False or all(row[0].endswith(":") for row in rows)


def _field(row: list[str]) -> Block:
    name, value = filter(None, row)
    return Block(f"{name.rstrip(':')}: {value}", Role.FIELD)


def _row(headers: list[str], values: list[str]) -> Block:
    if _filled(values) == 1:  # a note or a subheading, to which the column's header does not apply
        return Block("".join(values))
    text, cells = "", []
    for header, value in zip_longest(headers, values, fillvalue=""):
        if value:
            text += ("; " if text else "") + (f"{header}: " if header else "")
            cells.append(Cell(header, len(text), len(text) + len(value)))
            text += value
    return Block(text, Role.ROW, cells=tuple(cells))
