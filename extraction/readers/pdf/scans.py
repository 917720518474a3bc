"""Tells the pages that have to be read from their picture, and draws that picture."""

import math
import re
import unicodedata
from contextlib import closing
from enum import Enum, auto
from itertools import islice

import pypdfium2
from PIL.Image import Image
from pypdfium2 import raw

from ..scan_readers import Survey
from .calls import page_graphics
from .opening import opened

# A scan may carry a little true text: a stamp, a running head, a page number. More fits beside it.
CHARACTERS_OF_A_STAMP, CHARACTERS_OF_A_PAGE = 400, 3000
# Shares of the page that pictures cover.
SCAN, ILLUSTRATION = 0.4, 0.08
# A page with no text and so many shapes has its letters drawn as outlines.
SHAPES_OF_OUTLINED_TEXT = 20
FINEST_SCALE = 300 / 72
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_RARE_SYMBOL = re.compile(r"""[!"#&'+;<>?@\[\\\]^`{}~]""")
_CAPTION = re.compile(r"^\s*(fig(ure|\.)|chart|graph|diagram)\s*\d", re.IGNORECASE | re.MULTILINE)


class Need(Enum):
    NONE = auto()
    SCAN = auto()
    GIBBERISH = auto()


def survey_pages(content: bytes, password: str | None) -> Survey:
    scans, illustrated, characters = [], [], 0
    with opened(content, password) as document:
        for index in range(len(document)):
            with closing(document[index]) as page:
                text = text_of(page)
                if need_of(page, text) is not Need.NONE:
                    scans.append(index + 1)
                    continue
                characters += len(text)
                if _CAPTION.search(text) or _pictured_share(page) >= ILLUSTRATION:
                    illustrated.append(index + 1)
        return Survey(len(document), tuple(scans), tuple(illustrated), characters)


def text_of(page: pypdfium2.PdfPage) -> str:
    with closing(page.get_textpage()) as characters:
        return characters.get_text_range(errors="replace")


def need_of(page: pypdfium2.PdfPage, text: str) -> Need:
    visible = re.sub(r"[ \t\r\n]", "", text)
    if is_gibberish(visible):
        return Need.GIBBERISH
    share = min(_pictured_share(page), 1) if len(visible) < CHARACTERS_OF_A_PAGE else 0
    if not visible:
        shapes = islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), SHAPES_OF_OUTLINED_TEXT - 1, None)
        return Need.SCAN if share or any(shapes) else Need.NONE
    is_bare = share >= SCAN and len(visible) <= CHARACTERS_OF_A_STAMP + (1 - share) * CHARACTERS_OF_A_PAGE
    return Need.SCAN if is_bare and not (_CAPTION.search(text) or _has_hidden_text(page)) else Need.NONE


def is_gibberish(text: str) -> bool:
    """Whether text comes from a font without a true map: codes that are no letters, or too few vowels."""
    if len(text) < 20:
        return False
    if len(_UNMAPPED.findall(text)) > 0.3 * len(text) or len(_RARE_SYMBOL.findall(text)) > 0.25 * len(text):
        return True
    letters = re.sub("[^a-z]+", "", unicodedata.normalize("NFD", text).lower())
    is_latin = len(letters) >= max(100, len(text) / 2)
    return is_latin and sum(map(letters.count, "aeiouy")) < 0.27 * len(letters)


def drawn(page: pypdfium2.PdfPage, most_pixels: int, is_grey: bool) -> tuple[Image, float]:
    """The page as it is shown, and its pixels to a point."""
    scale = min(FINEST_SCALE, math.sqrt(most_pixels / math.prod(page.get_size())))
    with closing(page.render(scale, grayscale=is_grey, may_draw_forms=False)) as bitmap:  # pyright: ignore[reportArgumentType]
        return bitmap.to_pil().copy(), scale


def _pictured_share(page: pypdfium2.PdfPage) -> float:
    area = 0.0
    # A page may hold an object for each letter, and pypdfium2's own walk through them is slow.
    if {raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM}.isdisjoint(page_graphics(page).values()):
        return area
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        share, part = 1.0, picture
        while part:  # a form scales what it holds
            a, b, c, d, _, _ = part.get_matrix().get()
            share, part = share * abs(a * d - b * c), part.container
        area += share
    return area / math.prod(page.get_size())


def _has_hidden_text(page: pypdfium2.PdfPage) -> bool:
    """Whether the page has invisible text, which shows that the scanner has done the OCR."""
    modes = (raw.FPDFTextObj_GetTextRenderMode(each) for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    return raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes
