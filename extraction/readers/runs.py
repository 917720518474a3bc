"""A run of text as its formatting shows it: raised, lowered, struck out, or in a font of symbols."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from pathlib import Path

from ..language.marks import lowered, raised

_FONTS = tomllib.loads(Path(__file__).with_name("symbols.toml").read_text(encoding="utf-8"))
# Word stores a symbol either by its code in the font, or at that place in the private range from U+F000.
_SYMBOLS = {
    font: {
        offset + int(first, 16) + step: character
        for first, characters in ranges.items()
        for step, character in enumerate(characters)
        for offset in (0, 0xF000)
    }
    for font, ranges in _FONTS.items()
}
_PRIVATE = re.compile("[\uf020-\uf0ff]")


class Look(Enum):
    PLAIN = auto()
    RAISED = auto()
    LOWERED = auto()
    STRUCK = auto()


@dataclass(frozen=True)
class Run:
    text: str
    look: Look = Look.PLAIN


def shown(text: str, look: Look) -> str:
    """Write text as its formatting shows it. Struck text is left out, but its edge still parts words."""
    if look is Look.STRUCK:
        return "\n" if "\n" in text else " " * (text != text.strip())
    if look is Look.PLAIN:
        return text
    return raised(text) if look is Look.RAISED else lowered(text)


def text_of_runs(runs: Iterable[Run]) -> str:
    """Editors cut a word into runs at will, so neighbours that look alike are taken together."""
    text = ""
    for look, alike in groupby((run for run in runs if run.text), key=lambda run: run.look):
        text += shown("".join(run.text for run in alike), look)
    return text


def look_of(is_struck: bool, rise: float) -> Look:
    if is_struck:
        return Look.STRUCK
    return Look.PLAIN if not rise else Look.RAISED if rise > 0 else Look.LOWERED


def in_font(text: str, font: str | None) -> str:
    """What these codes show in the font: an "m" in Symbol is "µ". Other fonts leave the text as it is."""
    symbols = _SYMBOLS.get(re.sub(r"[^a-z\d]|regular|mt\b", "", font.lower())) if font else None
    return text.translate(symbols) if symbols else text


def private_in_font(text: str, font: str | None) -> str:
    """Translate only the private codes, for formats in which no others are symbols."""
    return _PRIVATE.sub(lambda code: in_font(code[0], font), text)
