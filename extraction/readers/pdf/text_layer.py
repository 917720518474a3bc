"""Turns what OCR read into invisible text, so that a scan is laid out and located like any other page."""

import math
import statistics
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import pypdfium2

from ....providers.local.ocr.words import Recognition, Word

Glyph = tuple[str, int]  # a letter, and its width in thousandths of the type's size
# Measured sizes waver with the letters of a line, and would make each line a paragraph or a heading.
SAME_SIZE = (0.7, 1.3)
# PDFium builds the table of offsets itself.
_FILE = """%PDF-1.7
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[{box}]/Rotate {rotation}/Contents 5 0 R
/Resources<</Font<</F 4 0 R>>>>>> endobj
4 0 obj <</Type/Font/Subtype/Type0/BaseFont/Helvetica/Encoding/Identity-H/ToUnicode 6 0 R
/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Helvetica/W[1[{widths}]]
/FontDescriptor<</Flags 32/Ascent 800/Descent -200/FontBBox[0 -200 500 800]>>>>]>> endobj
5 0 obj <</Length {text_length}>> stream
{text}
endstream endobj
6 0 obj <</Length {map_length}>> stream
{map}
endstream endobj
trailer <</Root 1 0 R>>
"""


def text_layer(page: pypdfium2.PdfPage, recognition: Recognition, scale: float) -> bytes:
    """Make a one-page PDF of what OCR has read. `scale` is the pixels to a point that it saw."""
    left, bottom, right, top = page.get_bbox()
    # From the level picture, with its centre at the origin, to the page's own coordinates.
    angle = math.radians(page.get_rotation() - recognition.angle)
    cosine, sine = math.cos(angle), math.sin(angle)
    placing = f"{cosine:f} {sine:f} {-sine:f} {cosine:f} {(left + right) / 2:f} {(bottom + top) / 2:f} cm"
    words = _evened(recognition.words)
    glyphs = sorted({glyph for word in words for glyph in _glyphs(word)})
    codes = {glyph: f"{number:04x}" for number, glyph in enumerate(glyphs, start=1)}
    lines = groupby(words, key=lambda word: (word.baseline, word.size))
    shown = [_shown(list(line), recognition.centre, scale, codes) for _, line in lines]
    text = "\n".join([placing, "BT 3 Tr", *shown, "ET"])
    map = "\n".join(
        f"1 beginbfchar <{code}> <{letter.encode('utf-16-be').hex()}> endbfchar"
        for (letter, _), code in codes.items()
    )
    return _FILE.format(
        box=f"{left:f} {bottom:f} {right:f} {top:f}",
        rotation=page.get_rotation(),
        widths=" ".join(str(width) for _, width in glyphs),
        text=text,
        text_length=len(text),
        map=map,
        map_length=len(map),
    ).encode()


def _evened(words: Sequence[Word]) -> list[Word]:
    usual = statistics.median([word.size for word in words for _ in word.text] or [1])
    return [
        replace(word, size=usual) if SAME_SIZE[0] < word.size / usual < SAME_SIZE[1] else word
        for word in words
        if word.text and word.size > 0
    ]


def _glyphs(word: Word) -> list[Glyph]:
    """Make glyphs as wide as fills the word's place. Stretching the type would change its size."""
    width = max(1, round(1000 * (word.right - word.left) / len(word.text) / word.size))
    # A page holds its letters from left to right, whatever the script.
    is_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word.text)
    return [*((letter, width) for letter in (word.text[::-1] if is_leftward else word.text)), (" ", 100)]


def _shown(line: list[Word], centre: tuple[float, float], scale: float, codes: dict[Glyph, str]) -> str:
    """Write a line as one text object. PDFium sorts several from the left, even on an upside-down page."""
    size = line[0].size
    x, y = (line[0].left - centre[0]) / scale, (centre[1] - line[0].baseline) / scale
    steps, position = [], 0
    for word in line:
        start, glyphs = round(1000 * (word.left - line[0].left) / size), _glyphs(word)
        steps.append(f"{position - start} <{''.join(codes[glyph] for glyph in glyphs)}>")
        position = start + sum(width for _, width in glyphs)
    return f"/F {size / scale:.2f} Tf 1 0 0 1 {x:.2f} {y:.2f} Tm [{' '.join(steps)}] TJ"
