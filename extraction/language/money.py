"""Finds amounts of money: €4.2m, EUR 4.200.000, $1.5 billion, 300 euros."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from ...core.extraction import Money
from ...core.languages import ENGLISH, foreign_language
from .locales import Quantity, quantities
from .marks import RAISED_DIGITS

_DATA = tomllib.loads(Path(__file__).with_name("money.toml").read_text(encoding="utf-8"))
_SIGNS: dict[str, str] = {code: code for code in _DATA["codes"].split()} | _DATA["symbols"]
_LOCAL: dict[str, dict[str, str]] = _DATA["local"]
DECIMAL_COMMA = frozenset(_DATA["decimal_comma"].split())
_WORDS: dict[str, str] = _DATA["words"]
_COUNTS: dict[str, int] = _DATA["counts"]
_SCALES: dict[str, float] = _DATA["scales"]


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(re.escape(spelling) for spelling in sorted(spellings, key=len, reverse=True))


_NUMBER = r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?!\d|,\d{3})(?:[.,]\d\d?)?|\d{1,15}(?:[.,]\d{1,10}){0,5}"
_FIGURE = rf"(?P<number>{_NUMBER})(?![.,]?\d)(?:\s?(?P<scale>(?i:{_any_of(_SCALES)}))\b)?"
_DIGIT = re.compile(r"\d")
_SIGN_FIRST = re.compile(
    rf"(?<![A-Za-z])(?P<sign>{_any_of(_SIGNS)})\s{{0,2}}{_FIGURE}(?![^\W{RAISED_DIGITS}])"
)
_CODE_AFTER = re.compile(rf" ?(\()?(?P<code>{_any_of(_DATA['codes'].split())})\b(?(1)\))(?! ?\d)")
_SPELLED = re.compile(
    rf"(?i)(?<![\w-])(?<!hundred )(?<!and )(?<!ty )(?<!half )(?<!of )(?P<number>{_any_of(_COUNTS)}) "
    rf"(?P<scale>thousand|million|billion) (?P<sign>{_any_of(_WORDS)})\b"
)
_SIGN_LAST = re.compile(
    rf"(?<![\w.,]){_FIGURE}(?:(?<=Mio|Mrd)\.)?\s?(?P<sign>{_any_of(_SIGNS)}|(?i:{_any_of(_WORDS)}))(?!\w|\s*[(\d$])"
)
_SCALE_OF_RANGE = re.compile(r"\s?(?:[-–]|to)\s?\D?[\d.]+\s?(million|billion|trillion)\b")
_ANY_SIGN = re.compile(rf"(?<![A-Za-z])(?P<sign>{_any_of(_SIGNS)})(?:[kKmM]|[mb]n)?(?![A-Za-z])")
_ANY_WORD = re.compile(rf"(?i)\b(?:in|of) (?P<word>{_any_of([*_WORDS, 'pounds'])})\b")
_CURRENCY_NOTE = re.compile(
    r"(?i:\b(?:all|any|dollar) (?:\w+ ){0,2}(?:amounts|figures|prices|fees|sums|values)\b[^.]{0,60}? "
    r"|\b(?:amounts|figures|prices|fees|statements) are (?:\w+ )?|\((?:expressed |amounts )?)"
    rf"(?P<named>[Ii]n (?:\w+s of )?(?:{_any_of(_SIGNS)}|(?i:{_any_of(_WORDS)})))(?![A-Za-z])"
)


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: Money
    tolerance: float  # half of the last digit written: 50,000 for "€4.2m"


def foreign_quantities(text: str, language: str | None = None) -> list[Quantity] | None:
    """The numbers of a text that is not in English, or None if it is. `language` is its document's."""
    if not _DIGIT.search(text):
        return None
    language = language or foreign_language(text)
    return None if language in (None, ENGLISH) else list(quantities(text, language, tuple(_SIGNS.items())))


def find_amounts(text: str, home: str | None = None, language: str | None = None) -> list[Amount]:
    """Find the amounts in order, without overlaps. `home` is the currency that the document says it uses."""
    if (foreign := foreign_quantities(text, language)) is not None:
        return [
            Amount(each.start, each.end, Money(each.value, each.unit), each.rounding)
            for each in foreign
            if each.unit and each.unit.isupper()
        ]
    # "£000" heads a column of thousands.
    amounts = [_amount(match, home) for match in _SIGN_FIRST.finditer(text) if match["number"] != "000"]
    for match in [*_SIGN_LAST.finditer(text), *_SPELLED.finditer(text)]:
        if not any(match.start() < other.end and other.start < match.end() for other in amounts):
            amounts.append(_amount(match, home))
    return sorted(amounts, key=lambda amount: amount.start)


def currency_of(text: str, home: str | None = None) -> str | None:
    """The currency that a text such as the column header "Budget (EUR)" names."""
    sign = _ANY_SIGN.search(text)
    return _meaning(sign["sign"], home) if sign else None


def currency_in_note(note: str, home: str | None = None) -> str | None:
    """Find a note's currency, also where it is spelled out: in thousands of Canadian dollars."""
    word = _ANY_WORD.search(note)
    if word is None:
        return currency_of(note, home)
    return "GBP" if word["word"].casefold() == "pounds" else _meaning(word["word"], home)


def settle_currency(texts: Iterable[str]) -> str | None:
    """The one currency in which the texts say that their amounts are: "All prices are in CAD"."""
    notes = (note["named"] for text in texts if "n " in text for note in _CURRENCY_NOTE.finditer(text))
    stated = set(filter(None, map(currency_in_note, notes)))
    return stated.pop() if len(stated) == 1 else None


def local_sign(sign: str, country: str | None) -> str:
    """Find a sign that means everywhere what this one means in that country: CNY for ¥ in China."""
    meanings = _LOCAL.get(sign.removesuffix("."), {})
    only = next(iter(meanings.values())) if len(meanings) == 1 and sign not in _SIGNS else None
    code = meanings.get(country or "") or (only if len(sign) > 1 else None)
    spellings = (each for each, meaning in _SIGNS.items() if meaning == code)
    return next(spellings, sign)


def _meaning(sign: str, home: str | None) -> str:
    if home and home in _LOCAL.get("$" if sign.casefold() in ("dollar", "dollars") else sign, {}).values():
        return home
    return _SIGNS.get(sign) or _WORDS[sign.casefold()]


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


def _amount(match: re.Match[str], home: str | None) -> Amount:
    code = _CODE_AFTER.match(match.string, match.end())  # "$950 CAD"
    currency = _meaning(match["sign"], code["code"] if code else home)
    end = code.end() if code and code["code"] == currency else match.end()
    scale_word = match["scale"]
    if not scale_word and (upper_end := _SCALE_OF_RANGE.match(match.string, match.end())):
        scale_word = upper_end[1] if len(match["number"].partition(".")[0]) <= 3 else None
    scale = _SCALES[scale_word.casefold()] if scale_word else 1.0
    number = str(_COUNTS.get(match["number"].casefold(), match["number"]))
    digits = _plain_digits(number, dot_may_group=not scale_word and currency in DECIMAL_COMMA)
    step = scale / 10 ** len(digits.partition(".")[2])
    return Amount(match.start(), end, Money(float(Decimal(digits) * Decimal(scale)), currency), step / 2)
