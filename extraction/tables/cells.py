"""Reads the value of a cell: a number, an amount of money, a percentage or a date."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...core.tables import CellType, TableCell
from ..values import currency_of, find_amounts, find_dates, parse_number
from .wording import says

_NUMBER = re.compile(r"(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d\d)*(?:[ '’.,]\d{3})+)(?:[.,]\d+)?|\.\d+")
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d,])|(?<![\d.,])0,\d|\.\d{3}[.,]\d{3}(?!\d)")
_DECIMAL_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d.])|(?<![\d.,])0\.\d|,\d{3}[.,]\d")
_NEGATIVE = re.compile(r"^[^\d(]*\([^()]*\d[^()]*\)\D*$|^[^\d]{0,4}[-−–] ?\D{0,4}\.?\d|\d-$")
_NOTE_MARK = re.compile(r"(?<=[\d)%]) ?(?:[*†‡]+|\([1-9a-z]\))$")
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Notation:
    """How a table writes its values."""

    has_decimal_comma: bool | None
    day_first: bool | None


def decimal_comma_in(texts: Iterable[str]) -> bool | None:
    """Going by the figures that can be read in one way only."""
    figures = [text for text in texts if sum(map(str.isalpha, text)) <= 3]
    commas, points = (
        sum(bool(mark.search(text)) for text in figures) for mark in (_DECIMAL_COMMA, _DECIMAL_POINT)
    )
    return None if commas == points else commas > points


def typed(cell: TableCell, header: str, scale: float, notation: Notation) -> TableCell:
    """The cell as it was, if it is text."""
    text = _NOTE_MARK.sub("", cell.text)
    if len(text) > 40 or not any(map(str.isdigit, text)):
        return cell
    if not _YEAR.fullmatch(text) or says("dated", header):
        dates = find_dates(text, notation.day_first)
        if dates and dates[0].end - dates[0].start == len(text):
            return replace(
                cell, type=CellType.DATE, date=dates[0].value.start, precision=dates[0].value.precision
            )
    bare = re.sub(r"[()%]", "", text).strip("-−–+ ")
    figure = _figure(re.sub(r"(?<=\D)[-−]", "", bare, count=1), notation)
    if figure is None:
        return cell
    number, currency = figure
    value = round(number * scale * (-1 if _NEGATIVE.search(text) else 1), 10)
    if "%" in text or (not currency and says("percent", header)):
        return replace(cell, type=CellType.PERCENT, value=value)
    currency = currency or currency_of(header)
    return replace(
        cell, type=CellType.CURRENCY if currency else CellType.NUMBER, value=value, currency=currency
    )


def _figure(text: str, notation: Notation) -> tuple[float, str | None] | None:
    if _NUMBER.fullmatch(text):
        return _number(text, notation), None
    amounts = find_amounts(text)
    if len(amounts) != 1 or amounts[0].end - amounts[0].start != len(text):
        return None
    money, digits = amounts[0].value, re.sub(r"^\D+|\D+$", "", text)
    is_plain = money.amount in (parse_number(digits), parse_number(digits, dot_may_group=True))
    return _number(
        digits, notation
    ) if is_plain and notation.has_decimal_comma is not None else money.amount, money.currency


def _number(digits: str, notation: Notation) -> float:
    """Only "1,200" and "1.200" depend on the rest of the table."""
    if notation.has_decimal_comma and digits.count(",") == 1 and "." not in digits:
        return parse_number(digits.replace(",", "."))
    return parse_number(digits, dot_may_group=bool(notation.has_decimal_comma))
