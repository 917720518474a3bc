"""How other languages write dates and numbers, from the Unicode CLDR by way of Babel."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...core.languages import ENGLISH, foreign_language, sure_language

if TYPE_CHECKING:
    from babel import Locale

# A date line is too short to show its language, so its month is looked for in all of these.
_LANGUAGES_OF_MONTHS = (
    "de de_AT fr es it pt nl sv da nb fi pl cs sk hr sl hu ro ca tr el ru uk bg ar ar_SY he hi th id"
)
# CLDR's name for a unit, the unit that it is compared in, and how many of those it makes.
_UNITS = {
    "concentr-percent": ("%", 1),
    "duration-year": ("months", 12),
    "duration-month": ("months", 1),
    "duration-week": ("days", 7),
    "duration-day": ("days", 1),
    "duration-hour": ("minutes", 60),
    "duration-minute": ("minutes", 1),
    "length-kilometer": ("m", 1000),
    "length-meter": ("m", 1),
    "mass-tonne": ("kg", 1000),
    "mass-kilogram": ("kg", 1),
}
# CLDR has "US dollar" and "Japanese yen", and people write one word. These currencies have the first claim.
_CURRENCIES = ("USD", "EUR", "GBP", "CHF", "JPY")
_SIGNS = {
    "zh": {"元": "CNY"},
    "ja": {"円": "JPY"},
    "ko": {"원": "KRW"},
    "th": {"บาท": "THB"},
    "tr": {"TL": "TRY"},
}
_DIGITS = r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?!\d)(?:[.,]\d{1,6})?|\d{1,15}(?:[.,٫٬]\d{1,6}){0,5}"
_CASED = "a-zà-ɏͰ-ԯ"


class Quantity(NamedTuple):
    start: int
    end: int
    value: float
    unit: str | None  # a currency's code, a unit of `_UNITS`, or None
    rounding: float  # half of the last digit written
    is_whole: bool  # it has neither decimals nor a scale


@cache
def locale_of(language: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return None


def has_decimal_comma(language: str) -> bool:
    locale = locale_of(language)
    return locale is not None and locale.number_symbols["latn"]["decimal"] == ","


def month_named(word: str, text: str, in_any_language: bool) -> int | None:
    """Find the month that a word names. Only the text's own language may shorten the name."""
    name = word.casefold().replace(".", "")
    if (language := sure_language(text) or ENGLISH) != ENGLISH and name in _months(language, "abbreviated"):
        return _months(language, "abbreviated")[name]
    if not (in_any_language or name in _months(foreign_language(text) or ENGLISH)):
        return None
    months = {month for each in _LANGUAGES_OF_MONTHS.split() if (month := _months(each).get(name))}
    return months.pop() if len(months) == 1 else None


def quantities(text: str, language: str, signs: tuple[tuple[str, str], ...]) -> Iterator[Quantity]:
    """Find each number with its scale and unit. `signs` are the currencies' symbols and codes."""
    notation = _notation(language, signs)
    for match in notation.pattern.finditer(text):
        unit, factor = notation.units.get((match["sign"] or match["unit"] or "").casefold(), (None, 1))
        is_money = bool(unit and unit.isupper())
        value, rounding, is_whole = 0.0, 0.0, True
        for part in notation.part.finditer(match["parts"]):  # "1億2000万"
            scale = notation.scales[part["scale"].casefold()] if part["scale"] else 1
            whole, decimals = _split(part["digits"], notation.decimal_mark, is_money and scale == 1)
            value += float(f"{whole}.{decimals}") * scale * factor
            rounding, is_whole = scale * factor / 10 ** len(decimals) / 2, scale == 1 and not decimals
        yield Quantity(*match.span(), value, unit, rounding, is_whole)


def _split(written: str, decimal_mark: str, is_a_price: bool) -> tuple[str, str]:
    """The whole part and the decimals. Only "1.250" and "1,250" need the language, and no price does."""
    *groups, last = re.split(r"[.,٫]", re.sub(r"[^\d.,٫]", "", written))
    marks = re.findall(r"[.,٫]", written)
    may_group = len(marks) == 1 and len(last) == 3 and groups != ["0"] and marks != ["٫"]
    if not marks or marks.count(marks[-1]) > 1 or (may_group and (is_a_price or marks != [decimal_mark])):
        return "".join([*groups, last]), ""
    return "".join(groups), last


@cache
def _months(language: str, *more_widths: str) -> dict[str, int]:
    locale = locale_of(language)
    return {
        name.casefold().replace(".", "").removeprefix("de "): number
        for context in (("format", "stand-alone") if locale else ())
        for width in ("wide", *more_widths)
        for number, name in (locale.months[context][width].items() if locale else ())
    }


class _Notation(NamedTuple):
    pattern: re.Pattern[str]
    part: re.Pattern[str]
    decimal_mark: str
    scales: dict[str, int]
    units: dict[str, tuple[str, int]]


@cache
def _notation(language: str, signs: tuple[tuple[str, str], ...]) -> _Notation:
    locale = locale_of(language)
    scales = dict(_scales(locale)) if locale else {}
    currencies = dict(_currencies(locale) if locale else ()) | dict(signs) | _SIGNS.get(language, {})
    units = {"%": ("%", 1), "％": ("%", 1)} | dict(_units(locale) if locale else ())
    units |= {name.casefold(): (code, 1) for name, code in currencies.items()}
    scale, ends = _any_of(scales), rf"(?<![{_CASED}])|(?![{_CASED}])"
    part = rf"(?P<digits>{_DIGITS})(?:\s?(?P<scale>{scale})(?:{ends}))?"
    unnamed = re.sub(r"\(\?P<\w+>", "(?:", part)
    # A longer word takes endings: "Tagen", "рублей". "De" joins a scale to it: "3 millions d'euros".
    unit = (
        rf"\s?(?:d[ei] |d['’])?(?P<unit>{_any_of(units)})(?:(?<=[{_CASED}]{{3}})[{_CASED}]{{1,2}})?(?:{ends})"
    )
    pattern = (
        rf"(?<![\d{_CASED}.,/:])(?:(?-i:(?P<sign>{_any_of(dict(signs))}|(?<![^\s(])%(?=\d)))\s?)?"
        rf"(?P<parts>(?:{unnamed})(?:(?<!\d){unnamed}){{0,3}})(?![.,:/]?\d)(?(sign)|(?:{unit})?)"
    )
    mark = "," if has_decimal_comma(language) else "."
    return _Notation(re.compile(pattern, re.IGNORECASE), re.compile(part, re.IGNORECASE), mark, scales, units)


def _scales(locale: "Locale") -> Iterator[tuple[str, int]]:
    """Read a locale's words for scales, from patterns such as 0 Millionen and 0万."""
    for width in ("short", "long"):
        for patterns in locale.compact_decimal_formats.get(width, {}).values():
            for size, form in patterns.items():
                word = " ".join(re.sub(r"[0']", "", form.pattern).casefold().split())
                if word and form.pattern.count("0") == 1 and not (word.isascii() and len(word) == 1):
                    yield from ((each, int(size)) for each in (word, word.rstrip(".")))


def _units(locale: "Locale") -> Iterator[tuple[str, tuple[str, int]]]:
    from babel.units import format_unit

    for name, unit in _UNITS.items():
        for count in (1, 3, 5, 11, 21):  # these bring out each plural form
            written = format_unit(count, name, "long", locale=locale)
            for word in re.findall(r"^\d+\s*(\D+)$", written):
                yield " ".join(word.casefold().split()), unit
    yield from (("km", ("m", 1000)), ("kg", ("kg", 1)))


def _currencies(locale: "Locale") -> Iterator[tuple[str, str]]:
    """The names of the major currencies and of the language's own. A later one overrides an earlier."""
    from babel.core import get_global, parse_locale
    from babel.numbers import get_currency_name, get_territory_currencies

    home = parse_locale(get_global("likely_subtags").get(locale.language, "en_US"))[1] or "US"
    for code in (*reversed(_CURRENCIES), *get_territory_currencies(home)):
        for count in (1, 3, 5):
            name = get_currency_name(code, count, locale)
            yield name, code
            # The noun of "российских рублей" and "US-Dollar". Which word that is depends on the language.
            words = re.split(r"[\s-]", name)
            is_noun_first = locale.language in ("fr", "es", "it", "pt", "ro", "ca", "ar", "he", "id", "vi")
            yield words[0 if is_noun_first else -1], code


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
