"""Rewrites the figures of a CSV file that would otherwise be misread, such as "1.234,5"."""

import re
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from itertools import product

from ...core.tables import GridCell
from ..language.money import DECIMAL_COMMA, currency_of
from ..tables.measures import code_columns
from ..tables.notation import grouped_columns

# With a sign, brackets, a currency or a unit around it.
_FIGURE = re.compile(r"(\W{0,3}|[A-Z]{3} ?)(\d(?:[\d.,' \xa0\u202f’]*\d)?)(\W{0,3}|\s?[A-Z]{3})")
_WITH_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}([.' \xa0\u202f’]\d{3})+)(,\d+)?")
_WITH_POINT = re.compile(r"(\d+|[1-9]\d{0,2}([,' \xa0\u202f’]\d{3})+)(\.\d+)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"-?\d[.,]\d+E[+-]\d\d")
_TRAILING_MINUS = re.compile(r"\d[\d.,]*[.,]\d\d-")


def plainly(text: str) -> str:
    """Excel saves a long figure as 1.2E+06 and keeps the zeros of ="007". Ledgers put the minus last."""
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')):f}"
    if _TRAILING_MINUS.fullmatch(text):
        return f"-{text[:-1]}"
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def with_decimal_points(cells: list[GridCell], is_likely: bool) -> tuple[list[GridCell], list[str]]:
    """Rewrite figures with decimal points, and warn of unclear ones.

    A figure that can be read both ways goes by the others of its column, or else of the table. Decimal commas
    are `is_likely` where semicolons part the cells.
    """
    codes = code_columns((cell for cell in cells if _FIGURE.fullmatch(cell.text)), _first_words(cells))
    figures = {
        cell: found for cell in cells if cell.col not in codes and (found := _FIGURE.fullmatch(cell.text))
    }
    marks: dict[tuple[int | None, str | None], set[str]] = defaultdict(set)  # by column, and by currency
    for cell, found in figures.items():
        for key in product((cell.col, None), (currency_of(cell.text), None)):
            marks[key] |= _decimal_mark(found[2])
    for col in set() if is_likely else grouped_columns(list(figures), ","):
        marks[col, None] = marks[col, None] or {"."}
    for col in grouped_columns(list(figures), ".", is_likely):
        marks[col, None] = marks[col, None] or marks[None, None] or {","}
    changed, unclear = {}, []
    for cell, found in figures.items():
        # Only other dollars tell what "$1,200" is.
        currency = currency_of(cell.text)
        own = marks[cell.col, currency] or marks[None, currency]
        may_follow = currency is None or currency in DECIMAL_COMMA
        mark = own or (marks[cell.col, None] or marks[None, None] if may_follow else {"."})
        if mark == {","} and _WITH_COMMA.fullmatch(found[2]):
            plain = re.sub(r"[^\d,]", "", found[2]).replace(",", ".")
            plain = unmistakable(plain) if currency else plain
            changed[cell] = replace(cell, text=f"{found[1]}{plain}{found[3]}")
        elif ("," in mark or (is_likely and not mark)) and _EITHER.fullmatch(found[2]):
            unclear.append(cell)
    return [changed.get(cell, cell) for cell in cells], [_warning(cell) for cell in unclear[:1]]


def unmistakable(amount: str) -> str:
    """Write "1.459" as "1.4590", since beside a euro sign it would be read as over a thousand."""
    return f"{amount}0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", amount) else amount


def _first_words(cells: list[GridCell]) -> dict[int, str]:
    """Guess each column's header: the words above its first figure."""
    headers: dict[int, str] = {}
    begun = set()
    for cell in cells:
        if _FIGURE.fullmatch(cell.text):
            begun.add(cell.col)
        elif cell.col not in begun:
            headers[cell.col] = cell.text
    return headers


def _decimal_mark(figure: str) -> set[str]:
    """Empty if the figure does not tell."""
    fits = {mark for mark, form in ((",", _WITH_COMMA), (".", _WITH_POINT)) if form.fullmatch(figure)}
    is_address = figure.count(".") > 1 and "," not in figure  # as 10.100.200.120 may be
    return fits if len(fits) == 1 and not is_address else set()


def _warning(cell: GridCell) -> str:
    return (
        f'Row {cell.row + 1}: "{cell.text}" may be in thousands or have decimals, and the others do not '
        "tell. Such figures are read as English writes them. If that is wrong, save the file as XLSX."
    )
