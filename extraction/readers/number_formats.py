"""Writes a spreadsheet's value in full, with the unit that only its format shows."""

import calendar
import datetime
import locale
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ..language.money import DECIMAL_COMMA, currency_of, local_sign
from ..tables.scales import WORDS
from .notation import unmistakable

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<sign>[^]-]*)-?(?P<locale>[^]]*)\]'
    r"|\[[^]]*\]|[_*].|(?P<digits>(?i:general)|[0#?][0#?,.]*(?:[Ee][+-]0+)?)|(?P<bare>.)"
)
_SHORT_SCALE = re.compile(r"(?i:k|mn|mm|bn|mio\.?|tsd\.?|(?:thousand|million|billion)s?)|[mMB]")


@dataclass(frozen=True)
class _Format:
    """The part of a format that is for positive numbers."""

    pattern: str = ""  # with 0 or # for each digit
    before: str = ""
    after: str = ""
    country: str | None = None
    is_percent: bool = False
    divisor: int = 1  # each comma after the digits shows a thousandth


def written(value: object, format: str = "") -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(Decimal(f"{value:.15g}"), _parsed(format))  # as many digits as Excel keeps
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        letters = set(re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", format.lower()))
        is_month = {"m", "y"} <= letters and "d" not in letters
        return f"{calendar.month_name[value.month]} {value.year}" if is_month else value.date().isoformat()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)


def _number(value: Decimal, format: _Format) -> str:
    if not value.is_finite():
        return str(value)
    if format.is_percent:
        return f"{_plain(Decimal(f'{value * 100:.12g}'))}%"
    sign = _currency_sign(format)
    scale = f" {WORDS[format.divisor].removesuffix('s')}" if format.divisor in WORDS else ""
    if scale:  # named with the figure, or a header's "£000" would multiply the stored value once more
        value /= format.divisor
    if sign:
        return f"{'-' * (value < 0)}{sign}{' ' * sign.isalpha()}{_amount(abs(value), sign)}{scale}"
    if _is_code(value, format):
        return _filled(format.pattern, _plain(value))
    unit = "" if scale or not any(map(str.isalpha, format.after)) else f" {format.after}"
    return f"{_plain(value)}{scale}{unit}"


def _plain(value: Decimal) -> str:
    return f"{value.normalize() + 0:f}"


def _amount(value: Decimal, sign: str) -> str:
    """Write an amount. Decimals past six are the noise of a division, unless it is smaller than one."""
    amount = re.sub(r"(\.\d\d\d*?)0*$", r"\1", f"{value:,.{6 if value >= 1 else 10}f}").removesuffix(".00")
    return unmistakable(amount) if currency_of(sign) in DECIMAL_COMMA else amount


def _currency_sign(format: _Format) -> str | None:
    words = [word for word in f"{format.before} {format.after}".split() if not _SHORT_SCALE.fullmatch(word)]
    signs = (local_sign(word, format.country) for word in words)
    return next((sign for sign in signs if currency_of(sign) or "$" in sign), None)


def _is_code(value: Decimal, format: _Format) -> bool:
    """Whether a number is a code, such as a postcode: padded with zeros, or with marks among its digits."""
    if value < 0 or value != value.to_integral_value() or re.search(r"[.,/]", format.pattern.strip("./")):
        return False
    return bool(
        re.search(r"0[^0#]+[0#]|#[^0#]+[0#]|^\W*00+\W*$", format.pattern) or format.before[:1].isalpha()
    )


def _filled(pattern: str, digits: str) -> str:
    places = [at for at, character in enumerate(pattern) if character in "0#"]
    shown = [character.replace("#", "") for character in pattern]
    for at, digit in zip(reversed(places), reversed(digits), strict=False):
        shown[at] = digit
    if places:
        shown[places[0]] = digits[: -len(places)] + shown[places[0]]
    return "".join(shown).strip()


@lru_cache(256)
def _parsed(format: str) -> _Format:
    pieces: list[tuple[bool, str]] = []  # whether each stands for digits
    country, is_percent = None, False
    for token in _TOKEN.finditer(format):
        if token["bare"] == ";":
            if not re.match(r"\[[<>=]", format):  # under a condition, the last part is the usual one
                break
            pieces = []
            continue
        is_percent |= token["bare"] == "%"
        country = _country(token["locale"]) if token["sign"] else country
        text = token["digits"] or token["quoted"] or token["escaped"] or token["sign"] or token["bare"] or ""
        pieces.append((bool(token["digits"]), text))
    places = [at for at, (is_digits, _) in enumerate(pieces) if is_digits]
    if not places:
        return _Format()
    texts = [re.sub("(?i)^general$", "#", text) for _, text in pieces]
    before, after = ("".join(each).strip(" ()+-") for each in (texts[: places[0]], texts[places[-1] + 1 :]))
    commas = len(texts[places[-1]]) - len(texts[places[-1]].rstrip(","))
    return _Format("".join(texts), before, after, country, is_percent, 1000**commas)


def _country(code: str) -> str | None:
    """Find the country of a locale, from Windows' number for it (804) or its name (zh-CN)."""
    is_number = re.fullmatch(r"[\dA-Fa-f]{1,8}", code)
    name = locale.windows_locale.get(int(code, 16) & 0xFFFF, "") if is_number else code
    return re.split("[_-]", name)[-1].upper() or None
