"""Writes a table's figures with a decimal point, so that "1.234,5" is not taken for a little over one."""

import re
from collections import defaultdict
from dataclasses import replace

from ...core.tables import GridCell

# With a sign, brackets, a currency or a unit around it.
_FIGURE = re.compile(r"(\W{0,3}|[A-Z]{3} ?)(\d(?:[\d.,' \xa0\u202f’]*\d)?)(\W{0,3}|\s?[A-Z]{3})")
_WITH_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}([.' \xa0\u202f’]\d{3})+)(,\d+)?")
_WITH_POINT = re.compile(r"(\d+|[1-9]\d{0,2}([,' \xa0\u202f’]\d{3})+)(\.\d+)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def with_decimal_points(cells: list[GridCell], is_likely: bool) -> tuple[list[GridCell], list[str]]:
    """A figure that can be read both ways goes by the others of its column, or else of the table.

    Decimal commas are `is_likely` where semicolons part the cells.
    """
    figures = {cell: found for cell in cells if (found := _FIGURE.fullmatch(cell.text))}
    marks: dict[int, set[str]] = defaultdict(set)
    for cell, found in figures.items():
        marks[cell.col] |= _decimal_mark(found[2])
    anywhere = set().union(*marks.values())
    changed, unclear = {}, []
    for cell, found in figures.items():
        mark = marks[cell.col] or anywhere
        if mark == {","} and _WITH_COMMA.fullmatch(found[2]):
            plain = re.sub(r"[^\d,]", "", found[2]).replace(",", ".")
            changed[cell] = replace(cell, text=f"{found[1]}{plain}{found[3]}")
        elif ("," in mark or (is_likely and not mark)) and _EITHER.fullmatch(found[2]):
            unclear.append(cell)
    return [changed.get(cell, cell) for cell in cells], [_warning(cell) for cell in unclear[:1]]


def _decimal_mark(figure: str) -> set[str]:
    """Empty if the figure does not tell."""
    fits = {mark for mark, form in ((",", _WITH_COMMA), (".", _WITH_POINT)) if form.fullmatch(figure)}
    is_address = figure.count(".") > 1 and "," not in figure  # as 10.100.200.120 may be
    return fits if len(fits) == 1 and not is_address else set()


def _warning(cell: GridCell) -> str:
    return (
        f'Row {cell.row + 1}: "{cell.text}" may be in thousands or have decimals, and the other figures do not '
        "tell. Such figures are read as English writes them. If that is wrong, save the file as XLSX."
    )
