"""A grid of cells as blocks, each row together with its headers."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from .blocks import Block, Cell, Role
from .cleaning import one_line
from .fields import field

Row = list[str]

_FIGURE = re.compile(r"[-+−(]?[$€£¥]? ?\(?\d[\d.,' ]*\)? ?[%€]?|\d{4}-\d\d-\d\d.*")
_YEAR = re.compile(r"(19|20)\d\d(-\d\d-\d\d)?")
MOST_TITLE_ROWS = 10
LONGEST_HEADER = 100


def table_blocks(grid: Sequence[Sequence[str]], has_header: bool = False) -> list[Block]:
    """A merged cell is given by repeating its text. `has_header` says that the format marks one."""
    rows = _filled(grid)
    blocks: list[Block] = []
    for _ in range(_title_rows(rows)):
        blocks.append(row_block([], _distinct(rows.pop(0))))
    rows = _filled(rows)
    if not rows:
        return blocks
    if len(rows[0]) == 1:
        return blocks + [Block(row[0]) for row in rows]
    if not has_header and _is_key_value(rows):
        return blocks + [field(*row) for row in rows]
    depth = _header_depth(rows, has_header)
    headers = _headers(rows[:depth])
    body = rows[depth:]
    return blocks + list(_unused_headers(headers, body)) + [row_block(headers, row) for row in body]


def row_block(headers: Row, values: Row) -> Block:
    if len(values) > 2 and all(values) and len(set(values)) == 1 and not _is_figure(values[0]):
        headers, values = [], values[:1]  # one cell, merged across the table
    text = ""
    cells: list[Cell] = []
    for header, value in zip_longest(headers, values, fillvalue=""):
        if not value:
            continue
        text += "; " if text else ""
        text += f"{header}: " if header else ""
        cells.append(Cell(header, len(text), len(text) + len(value)))
        text += value
    if len(cells) == 1 and not cells[0].header:
        return Block(text)
    return Block(text, Role.ROW, cells=tuple(cells))


def _filled(grid: Sequence[Sequence[str]]) -> list[Row]:
    """Without empty rows and columns, and with rows of one length."""
    rows = [[one_line(cell) for cell in row] for row in grid]
    columns = zip_longest(*filter(any, rows), fillvalue="")
    return [list(row) for row in zip(*filter(any, columns), strict=True)]


def _distinct(row: Row) -> Row:
    return list(dict.fromkeys(filter(None, row)))


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def _is_labels(row: Row) -> bool:
    """Years and dates head columns too."""
    return all(
        len(cell) <= LONGEST_HEADER and (_YEAR.fullmatch(cell) or not _is_figure(cell)) for cell in row
    )


def _title_rows(rows: list[Row]) -> int:
    for count, row in enumerate(rows[:MOST_TITLE_ROWS]):
        is_note = len(row) > 3 and not any(row[2:]) and row[0].endswith(":")
        spans_later_columns = not row[0] and sum(map(bool, row)) > 1
        if not is_note and (len(_distinct(row)) > 1 or spans_later_columns):
            return count
    return 0


def _is_key_value(rows: list[Row]) -> bool:
    if len(rows[0]) != 2 or not all(key and len(key) <= 40 and not _is_figure(key) for key, _ in rows):
        return False
    if all(key.endswith(":") for key, _ in rows) or not _is_labels(rows[0]):
        return True
    # Under a header a column holds one kind of value; a form mixes names with figures.
    figures = [any(map(str.isdigit, value)) for _, value in rows[1:] if value]
    has_distinct_keys = len({key for key, _ in rows}) == len(rows)
    return has_distinct_keys and len(rows) <= 20 and 0 < sum(figures) <= len(figures) * 2 / 3


def _header_depth(rows: list[Row], has_header: bool) -> int:
    if len(rows) < 2 or not (has_header or _is_labels(rows[0])):
        return 0
    if len(rows) == 2:
        return 1
    first, second = rows[:2]
    has_groups = len(_distinct(first[1:])) < len(first) - 1
    continues_first_cell = second[0] in ("", first[0]) or not first[0]
    is_subheader = _is_labels(second) and len(_distinct(second[1:])) > 1
    return 2 if has_groups and continues_first_cell and is_subheader else 1


def _headers(rows: list[Row]) -> Row:
    if len(rows) < 2:
        return [cell.rstrip(":") for row in rows for cell in row]
    headers: Row = []
    group = ""
    for upper, lower in zip(*rows, strict=True):
        group = upper or (group if lower else "")
        headers.append(" ".join(_distinct([group, lower])))
    return headers


def _unused_headers(headers: Row, body: list[Row]) -> Iterator[Block]:
    """The header of an empty column would otherwise be lost."""
    unused = [header for column, header in enumerate(headers) if not any(row[column] for row in body)]
    if any(unused):
        yield row_block([], _distinct(unused))
