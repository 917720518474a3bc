"""Finds the figures of a text: money, percentages, quantities and counts."""

import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ...core.languages import ENGLISH
from .locales import Quantity
from .money import find_amounts, foreign_quantities, parse_number
from .patterns import CUES, blanked

DATA = tomllib.loads(Path(__file__).with_name("numbers.toml").read_text(encoding="utf-8"))

# "$2 million" could be rounded from $2.4 million, but no reader takes the two for the same figure.
WIDEST_ROUNDING = 0.05
APPROXIMATION = 0.1

NUMBER_WORDS: dict[str, int] = DATA["numbers"]
_SMALL = {word: number for word, number in NUMBER_WORDS.items() if 0 < number < 10}
_TENS = {word: number for word, number in NUMBER_WORDS.items() if number >= 20}
_SPELT = rf"(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_SMALL)})|{'|'.join(NUMBER_WORDS)}"
_FRACTION = re.compile(
    rf"(?i)(?<![\w/.])(?:(?P<count>an?|{'|'.join(_SMALL)})[- ](?P<part>{'|'.join(DATA['fractions'])})s?"
    r"|(?P<above>[1-9])/(?P<below>[2-9]))(?= (?:of|majority)\b)"
)
_UNITS = [(re.compile(rf"[ -]?(?:{wording})(?!\w)"), *unit) for wording, unit in DATA["units"].items()]
_NUMBER = re.compile(
    rf"(?<![\w.,/:-])(?P<number>\d{{1,12}}(?:,\d{{3}}){{0,4}}(?:\.\d{{1,6}})?|(?i:{_SPELT})\b)"
    rf"(?: \(\d+\))?(?: ?(?P<scale>{'|'.join(DATA['scales'])})\b)?(?![.,:/]?\d)"
)
_ENDS_A_CLAUSE = re.compile(r"\s*(?:[.,;]|$)| (?:in|at|on|as|for)\b")
_VERB_BEFORE = re.compile(r"\b(?:is|was|are|were|of|at|to|reached|about|around|than|over)\s+$|:\s*$")
_MINUS = re.compile(r"(?:^|\s)[-−]$")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    value: float
    unit: str | None  # None for a count
    tolerance: float = 0.0
    bound: Literal["min", "max"] | None = None


def find_figures(text: str, language: str | None = None) -> list[Figure]:
    """Find the figures in order, in a text whose dates and names are already blanked out."""
    if (foreign := foreign_quantities(text, language)) is not None:
        return [_of_quantity(each, text) for each in foreign]
    figures: list[Figure] = []
    rest = text
    for amount in find_amounts(text, language=ENGLISH):
        value = amount.value
        figures.append(Figure(amount.start, amount.end, value.amount, value.currency, amount.tolerance))
        rest = blanked(rest, amount.start, amount.end)
    for fraction in map(_fraction, _FRACTION.finditer(rest)):
        figures.append(fraction)
        rest = blanked(rest, fraction.start, fraction.end)
    figures += filter(None, map(_quantity, _NUMBER.finditer(rest)))
    return [_qualified(figure, text) for figure in sorted(figures, key=lambda figure: figure.start)]


def find_numbers(text: str, language: str | None = None) -> list[Figure]:
    """The figures, and also the numbers that count nothing: "scored 3", "the 58th minute", "version 2"."""
    figures = find_figures(text, language)
    for figure in figures:
        text = blanked(text, figure.start, figure.end)
    for match in _NUMBER.finditer(text):
        if match["number"].lower() not in ("no", "one"):
            value, tolerance, is_exact = _number(match)
            figure = Figure(match.start(), match.end(), value, None, 0 if is_exact else tolerance)
            figures.append(_qualified(figure, text))
    return sorted(figures, key=lambda figure: figure.start)


def cell_figure(cell: str, currency: str | None) -> Figure | None:
    """The figure that is all of a table's cell. Accountants put a negative one in brackets."""
    bare = " ".join(cell.replace("(", "").replace(")", "").split())
    figures = find_figures(f": {bare}")
    if len(figures) != 1 or figures[0].end - figures[0].start != len(bare):
        return None
    figure = figures[0]
    return replace(figure, value=-figure.value if "(" in cell else figure.value, unit=figure.unit or currency)


def cell_rounding(figure: Figure, cell: str, scale: float) -> float:
    """Half of the last digit written."""
    decimals = re.search(r"\.(\d+)", cell)
    return figure.tolerance if scale == 1 else scale / 10 ** len(decimals[1] if decimals else "") / 2


def spelt_number(written: str) -> int | None:
    """The value of "13", "thirteen" or "thirty-nine"."""
    parts = [NUMBER_WORDS.get(part) for part in re.split("[- ]", written.lower())]
    return int(written) if written.isdecimal() else None if None in parts else sum(filter(None, parts))


def _of_quantity(quantity: Quantity, text: str) -> Figure:
    is_exact = quantity.is_whole and quantity.unit != "%"
    start, end, value, unit, rounding, _ = quantity
    return _qualified(Figure(start, end, value, unit, 0 if is_exact else rounding), text)


def _fraction(match: re.Match[str]) -> Figure:
    """Read a fraction as a percentage, so that a quarter meets 25%."""
    if match["above"]:
        share = int(match["above"]) / int(match["below"])
    else:
        share = _SMALL.get(match["count"].lower(), 1) / DATA["fractions"][match["part"].lower()]
    return Figure(*match.span(), 100 * share, "%", tolerance=0.7)


def _number(match: re.Match[str]) -> tuple[float, float, bool]:
    """Read a number's value, half of its last digit, and whether it is a plain whole number."""
    written = match["number"].lower()
    scale = DATA["scales"].get(match["scale"], 1)
    value = scale * (spelt_number(written) or 0 if written[0].isalpha() else parse_number(written))
    return value, scale / 10 ** len(written.partition(".")[2]) / 2, scale == 1 and "." not in written


def _quantity(match: re.Match[str]) -> Figure | None:
    text = match.string
    if CUES.just_before("numbering", text, match.start()):
        return None
    value, rounding, is_exact = _number(match)
    for wording, unit, factor in _UNITS:
        if found := wording.match(text, match.end()):
            tolerance = 0 if is_exact and unit != "%" else rounding * factor
            return Figure(match.start(), found.end(), value * factor, unit, tolerance)
    if not _is_a_count(match):
        return None
    return Figure(match.start(), match.end(), value, None, 0 if is_exact else rounding)


def _is_a_count(match: re.Match[str]) -> bool:
    text = match.string
    is_in_digits = match["number"][0].isdigit()
    if CUES["counted"].match(text, match.end()):
        return match["number"].lower() != "no" or match.start() > 0
    if match["number"] == "one":
        return bool(
            CUES.just_before("tally", text, match.start()) and CUES["one_counted"].match(text, match.end())
        )
    has_verb = _VERB_BEFORE.search(text, max(0, match.start() - 12), match.start())
    return is_in_digits and bool(has_verb and _ENDS_A_CLAUSE.match(text, match.end()))


def _qualified(figure: Figure, text: str) -> Figure:
    """Add the sign, and the "about" or "more than", that stands before a figure."""
    if _MINUS.search(text, max(0, figure.start - 2), figure.start):
        figure = replace(figure, start=figure.start - 1, value=-figure.value)
    if about := CUES.just_before("about", text, figure.start):
        tolerance = max(figure.tolerance, abs(figure.value) * APPROXIMATION)
        return replace(figure, start=about.start(), tolerance=tolerance)
    figure = replace(figure, tolerance=min(figure.tolerance, abs(figure.value) * WIDEST_ROUNDING))
    at_most = CUES.just_before("at_most", text, figure.start)
    at_least = CUES.just_before("at_least", text, figure.start)
    # "No more than" holds "more than".
    if at_most and not (at_least and at_least.start() < at_most.start()):
        return replace(figure, start=at_most.start(), bound="max")
    return replace(figure, start=at_least.start(), bound="min") if at_least else figure
