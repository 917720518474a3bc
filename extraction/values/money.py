"""Finds amounts of money: €4.2m, EUR 4.200.000, $1.5 billion, 300 euros."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...core.extraction import Money

_DATA = tomllib.loads(Path(__file__).with_name("money.toml").read_text(encoding="utf-8"))
_SIGNS: dict[str, str] = {code: code for code in _DATA["codes"].split()} | _DATA["symbols"]
_WORDS: dict[str, str] = _DATA["words"]
_COUNTS: dict[str, int] = _DATA["counts"]
_SCALES: dict[str, float] = _DATA["scales"]


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(re.escape(spelling) for spelling in sorted(spellings, key=len, reverse=True))


_NUMBER = r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?!\d|,\d{3})(?:[.,]\d\d?)?|\d{1,15}(?:[.,]\d{1,6}){0,5}"
_FIGURE = rf"(?P<number>{_NUMBER})(?![.,]?\d)(?:\s?(?P<scale>(?i:{_any_of(_SCALES)}))\b)?"
_SIGN_FIRST = re.compile(rf"(?<![A-Za-z])(?P<sign>{_any_of(_SIGNS)})\s{{0,2}}{_FIGURE}(?!\w)")
_SPELLED = re.compile(
    rf"(?i)(?<![\w-])(?<!hundred )(?<!and )(?<!ty )(?<!half )(?<!of )(?P<number>{_any_of(_COUNTS)}) "
    rf"(?P<scale>thousand|million|billion) (?P<sign>{_any_of(_WORDS)})\b"
)
_SIGN_LAST = re.compile(
    rf"(?<![\w.,]){_FIGURE}(?:(?<=Mio|Mrd)\.)?\s?(?P<sign>{_any_of(_SIGNS)}|(?i:{_any_of(_WORDS)}))(?!\w|\s*[(\d$])"
)
_SCALE_OF_RANGE = re.compile(r"\s?(?:[-–]|to)\s?\D?[\d.]+\s?(million|billion|trillion)\b")
_ANY_SIGN = re.compile(rf"(?<![A-Za-z])(?P<sign>{_any_of(_SIGNS)})(?:[kKmM]|[mb]n)?(?![A-Za-z])")


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: Money
    tolerance: float  # half of the last digit written: 50,000 for "€4.2m"


def find_amounts(text: str) -> list[Amount]:
    """In the order of the text, without overlaps."""
    # "£000" heads a column of thousands.
    amounts = [_amount(match) for match in _SIGN_FIRST.finditer(text) if match["number"] != "000"]
    for match in [*_SIGN_LAST.finditer(text), *_SPELLED.finditer(text)]:
        if not any(match.start() < other.end and other.start < match.end() for other in amounts):
            amounts.append(_amount(match))
    return sorted(amounts, key=lambda amount: amount.start)


def currency_of(text: str) -> str | None:
    """The currency that a text such as the column header "Budget (EUR)" names."""
    sign = _ANY_SIGN.search(text)
    return _SIGNS[sign["sign"]] if sign else None


def parse_number(written: str, dot_may_group: bool = False) -> float:
    """Reads 1,200.50, 1.200,50 and 1 200. "4.200" is 4200 only if `dot_may_group`."""
    return float(_plain_digits(written, dot_may_group))


def _plain_digits(written: str, dot_may_group: bool) -> str:
    digits = re.sub(r"[^\d.,]", "", written)
    marks = re.findall(r"[.,]", digits)
    if not marks:
        return digits
    whole, mark, last = digits.rpartition(marks[-1])
    looks_grouped = len(last) == 3 and whole not in ("", "0") and (mark == "," or dot_may_group)
    is_grouping = marks.count(mark) > 1 or (len(marks) == 1 and looks_grouped)
    return re.sub(r"[.,]", "", whole) + ("" if is_grouping else ".") + last


def _amount(match: re.Match[str]) -> Amount:
    currency = _SIGNS.get(match["sign"]) or _WORDS[match["sign"].casefold()]
    scale_word = match["scale"]
    if not scale_word and (upper_end := _SCALE_OF_RANGE.match(match.string, match.end())):
        scale_word = upper_end[1] if len(match["number"].partition(".")[0]) <= 3 else None
    scale = _SCALES[scale_word.casefold()] if scale_word else 1.0
    number = str(_COUNTS.get(match["number"].casefold(), match["number"]))
    digits = _plain_digits(number, dot_may_group=not scale_word and currency not in ("USD", "GBP"))
    step = scale / 10 ** len(digits.partition(".")[2])
    return Amount(match.start(), match.end(), Money(round(float(digits) * scale, 6), currency), step / 2)
