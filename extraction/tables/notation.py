"""Settles whether "1,200" and "1.200" have decimals, by their table's other figures, or else its language."""

import re
from collections import Counter
from collections.abc import Iterable

from ...core.languages import ENGLISH
from ...core.tables import GridCell
from ..language.locales import has_decimal_comma
from ..language.money import DECIMAL_COMMA, currency_of

_MARKS = {
    ",": re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d,])|(?<![\d.,])0,\d|\.\d{3}[.,]\d{3}(?![\d.])|\d\.\d{3},\d"),
    ".": re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d.])|(?<![\d.,])0\.\d|,\d{3}[.,]\d"),
}
_THREE_PLACES = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
# A date, a version or an address on a network.
_NO_FIGURE = re.compile(r"\d\.\d\d?\.\d|\d{1,3}(?:\.\d{1,3}){3}")


class DecimalMarks:
    def __init__(self, cells: Iterable[GridCell], language: str = ENGLISH) -> None:
        cells = list(cells)
        self._is_usual = language != ENGLISH and has_decimal_comma(language)
        self._seen: Counter[tuple[int, str | None, str]] = Counter(
            (cell.col, currency_of(cell.text), mark)
            for cell in cells
            for mark, form in _MARKS.items()
            if form.search(cell.text) and sum(map(str.isalpha, cell.text)) <= 3
            if not _NO_FIGURE.search(cell.text) or "," in cell.text
        )
        self._grouped = grouped_columns(cells, ".")
        self._grouped_by_commas = grouped_columns(cells, ",")

    def has_comma(self, cell: GridCell) -> bool | None:
        """Whether a comma marks this cell's decimals. Its column tells first, and other currencies do not."""
        currency = currency_of(cell.text)
        alike = {key: count for key, count in self._seen.items() if _bears_on(currency, *key[1:])}
        in_column = {key: count for key, count in alike.items() if key[0] == cell.col}
        lead = sum(count if key[2] == "," else -count for key, count in (in_column or alike).items())
        # One "1,2" in another column may be a list, and is too little to make a thousandth of "1,200".
        if not in_column and "," in cell.text and (lead == 1 or cell.col in self._grouped_by_commas):
            return None
        by_language = self._is_usual and "," not in cell.text and currency in (None, *DECIMAL_COMMA)
        return lead > 0 if lead else (cell.col in self._grouped or by_language or None)


def grouped_columns(cells: list[GridCell], mark: str, is_likely: bool = False) -> set[int]:
    """Find the columns in which the mark parts thousands, as in: 950; 1.200; 80.

    Whoever wrote three decimals with their zeros would write them for all figures. Where it `is_likely`, no
    such zero is needed.
    """
    whole = {cell.col for cell in cells if len(cell.text) <= 3 and cell.text.isdecimal()}
    marked = (cell for cell in cells if cell.col in whole and _THREE_PLACES.fullmatch(cell.text))
    return {cell.col for cell in marked if mark in cell.text and (is_likely or cell.text.endswith("0"))}


def _bears_on(currency: str | None, other: str | None, mark: str) -> bool:
    if currency is None or currency == other:
        return True
    return other is None and (mark == "." or currency in DECIMAL_COMMA)
