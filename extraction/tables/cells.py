"""Reads the value of a cell: a number, an amount of money, a percentage or a date."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal

from ...core.tables import CellType, TableCell
from ..language.dates import find_dates
from ..language.marks import NOTE_MARK, unraised
from ..language.money import currency_of, find_amounts, parse_number
from .measures import may_be_a_year
from .scales import WORDS
from .wording import says

LONGEST_VALUE = 40
_NUMBER = re.compile(r"(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d\d)*(?:[ '’.,]\d{3})+)(?:[.,]\d+)?|\.\d+")
_NEGATIVE = re.compile(r"^[^\d(]*\([^()]*\d[^()]*\)\D*$|^[^\d]{0,4}[-−–] ?\D{0,4}\.?\d|\d-$")
_NOTE_MARK = re.compile(rf"(?<=[\d)%]) ?(?:[*†‡]+|\([1-9a-z]\))$|(?<=[ )%]) ?{NOTE_MARK}$")
_POWER = re.compile(r"(?:(?P<factor>[\d.,]+) ?[×x·*] ?)?10(?P<exponent>⁻?[⁰¹²³⁴-⁹]{1,2})")
_SCALED = re.compile(r"(?P<number>.+) (?P<word>thousand|million|billion)")
_TELEPHONE = re.compile(r"\+[\d ()]{8,}")
_INNER_BRACKET = re.compile(r"\d\D*[()]\D*\d")
_FACTORS = {word.removesuffix("s"): factor for factor, word in WORDS.items()}


@dataclass(frozen=True)
class Notation:
    """How the cell's table and document write their values."""

    has_decimal_comma: bool | None = None
    day_first: bool | None = None
    year_end: int = 12
    currency: str | None = None  # which "$" or "¥" stands for


def typed(cell: TableCell, header: str, scale: float, notation: Notation) -> TableCell:
    """The cell as it was, if it is text."""
    if len(cell.text) > LONGEST_VALUE or not any(map(str.isdigit, cell.text)):
        return cell
    text = _NOTE_MARK.sub("", _in_ascii_forms(cell.text)).strip()
    return _as_date(cell, text, header, notation) or _as_figure(cell, text, header, scale, notation) or cell


def _in_ascii_forms(text: str) -> str:
    """The digits of any script, and full-width signs. A raised digit or a fraction stays as it is."""

    def plain(character: str) -> str:
        if character.isdecimal():
            return str(int(character))
        is_wide = unicodedata.east_asian_width(character) == "F"
        return unicodedata.normalize("NFKC", character) if is_wide else character

    return text if text.isascii() else "".join(map(plain, text)).replace("٫", ".").replace("٬", ",")


def _as_date(cell: TableCell, text: str, header: str, notation: Notation) -> TableCell | None:
    is_dated = says("dated", header)
    if text.isdecimal() and not (is_dated and may_be_a_year(text, header)):
        return None
    cue = "Date: " * is_dated  # "4.3.25" is a date only after such a word
    dates = find_dates(cue + text, notation.day_first, notation.year_end)
    if not dates or dates[0].end - dates[0].start != len(text):
        return None
    return replace(cell, type=CellType.DATE, date=dates[0].value.start, precision=dates[0].value.precision)


def _as_figure(cell: TableCell, text: str, header: str, scale: float, notation: Notation) -> TableCell | None:
    if _TELEPHONE.fullmatch(text) or _INNER_BRACKET.search(text):
        return None
    bare = re.sub(r"[()%]", "", text).strip("-−–+ ")
    figure = _figure(re.sub(r"(?<=\D)[-−]", "", bare, count=1), header, notation)
    if figure is None:
        return None
    number, currency = figure
    value = _product(-number if _NEGATIVE.search(text) else number, scale)
    if "%" in text or (not currency and says("percent", header)):
        return replace(cell, type=CellType.PERCENT, value=value)
    currency = currency or currency_of(header, notation.currency)
    return replace(
        cell, type=CellType.CURRENCY if currency else CellType.NUMBER, value=value, currency=currency
    )


def _figure(text: str, header: str, notation: Notation) -> tuple[float, str | None] | None:
    if _NUMBER.fullmatch(text):
        return _number(text, notation), None
    if (scaled := _SCALED.fullmatch(text)) and _NUMBER.fullmatch(scaled["number"]):
        return _product(_number(scaled["number"], notation), _FACTORS[scaled["word"]]), None
    if (power := _POWER.fullmatch(text)) and _NUMBER.fullmatch(factor := power["factor"] or "1"):
        return float(f"{_number(factor, notation):f}e{unraised(power['exponent'])}"), None
    amounts = find_amounts(text, currency_of(header, notation.currency) or notation.currency)
    if len(amounts) != 1 or amounts[0].end - amounts[0].start != len(text):
        return None
    money, digits = amounts[0].value, re.sub(r"^\D+|\D+$", "", text)
    is_plain = money.amount in (parse_number(digits), parse_number(digits, dot_may_group=True))
    is_settled = is_plain and notation.has_decimal_comma is not None
    return _number(digits, notation) if is_settled else money.amount, money.currency


def _number(digits: str, notation: Notation) -> float:
    """Parse a cell's number. Only 1,200 and 1.200 depend on the rest of the table."""
    if notation.has_decimal_comma and digits.count(",") == 1 and "." not in digits:
        return parse_number(digits.replace(",", "."))
    return parse_number(digits, dot_may_group=bool(notation.has_decimal_comma))


def _product(number: float, scale: float) -> float:
    """Multiply in decimals, since as floats 4.1 million is 4099999.9999999995."""
    return float(Decimal(repr(number)) * Decimal(scale)) + 0.0
