"""Tells whether the figures of a table are money, counts, years or codes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from ...core.tables import GridCell
from ..language.money import currency_of, find_amounts
from .structure import Row
from .wording import says

Place = tuple[int, int]
_WHOLE = re.compile(r"\d{1,3}(?:[, ]\d{3})*|\d+")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_WITH_UNIT = re.compile(
    r"[-−]?\d[\d.,]* (?!(?:k|m|mn|bn|[ap]m|thousand|[mb]illion|percent)$)(?P<unit>[a-zµ°][A-Za-z/²³]{0,9})"
)
_PADDED = re.compile(r"0\d[\d ]*|\+\d[\d ]{7,}")  # or a telephone number
_GROUPED_BY_POINTS = re.compile(r"[1-9]\d\d(?:\.\d{3})+")


def names_money(name: str) -> bool:
    return says("money", name) or currency_of(name) is not None


def may_be_a_year(digits: str, header: str) -> bool:
    if names_money(header) or says("unit", header) or says("identifier", header):
        return False
    return digits >= "1900" or (says("dated", header) and not header.lower().endswith("due"))


def code_columns(body: Iterable[GridCell], headers: Mapping[int, str]) -> set[int]:
    """Find the columns of codes: by their header, a leading zero, or a form like 100.200 in the first."""
    codes = set()
    for col, texts in _figures_by_column(body).items():
        header = headers.get(col, "")
        is_padded = any(map(_PADDED.fullmatch, texts))
        is_key = col == 0 and all(map(_GROUPED_BY_POINTS.fullmatch, texts))
        is_named = says("identifier", header) and not says("totalled", header)
        if is_named or ((is_padded or is_key) and not names_money(header)):
            codes.add(col)
    return codes


def column_units(body: Iterable[GridCell]) -> dict[int, str]:
    """The unit of each column whose figures all have the same: "kg" for "5 kg" and "12.5 kg"."""
    units = {}
    for col, texts in _figures_by_column(body).items():
        found = {unit_of(text) for text in texts}
        if col > 0 and len(found) == 1 and (unit := found.pop()):
            units[col] = unit
    return units


def unit_of(text: str) -> str | None:
    """Find a figure's unit. None for what may be a scale or a time of day, such as 5 m or 9 am."""
    found = _WITH_UNIT.fullmatch(text)
    return found["unit"] if found and not currency_of(text) and not find_amounts(text) else None


def counts(body: list[Row], groups: list[str], headers: Mapping[int, str]) -> set[Place]:
    """The cells that are not money in a table of money. Its scale and its currency do not apply to them."""
    cells = [cell for row in body for cell in row[1:]]
    columns = _counted_columns(cells, headers) | code_columns(cells, headers)
    rows = _counted_rows(body, groups)
    return {(cell.row, cell.col) for cell in cells if cell.col in columns or cell.row in rows}


def _counted_columns(cells: list[GridCell], headers: Mapping[int, str]) -> set[int]:
    """Find the columns of counts.

    Where some columns are named for money, one of plain whole numbers under another name is not. Beside a
    total it may be a part of that, such as "Goodwill", so there it must be named for things.
    """
    columns = _figures_by_column(cells)
    has_money = any(names_money(headers.get(col, "")) for col in columns)
    has_total = any(says("totalled", headers.get(col, "")) for col in columns)
    counted = set()
    for col, texts in columns.items():
        header = headers.get(col, "")
        if names_money(header) or not all(map(_WHOLE.fullmatch, texts)):
            continue
        are_years = all(map(_YEAR.fullmatch, texts)) and (
            says("dated", header) or not says("derived", header)
        )
        is_other = _names_things(header) if has_total else bool(header) and not says("derived", header)
        if are_years or (has_money and is_other):
            counted.add(col)
    return counted


def _counted_rows(body: list[Row], groups: list[str]) -> set[int]:
    """Find rows of things beside rows of money, unless they are in a group or a result takes them in."""
    labels = [row[0].text for row in body]
    if not any(map(names_money, labels)):
        return set()
    last_sum = max((number for number, label in enumerate(labels) if says("result", label)), default=-1)
    return {
        row[0].row
        for row, group in zip(body[last_sum + 1 :], groups[last_sum + 1 :], strict=True)
        if not group and _names_things(row[0].text) and all(_WHOLE.fullmatch(cell.text) for cell in row[1:])
    }


def _names_things(name: str) -> bool:
    return says("plural", name) and not (names_money(name) or says("derived", name))


def _figures_by_column(cells: Iterable[GridCell]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for cell in cells:
        if any(map(str.isdigit, cell.text)):
            columns[cell.col].append(cell.text)
    return columns
