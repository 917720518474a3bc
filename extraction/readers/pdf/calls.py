"""The calls into PDFium that a page makes thousands of times.

pypdfium2's own bindings wrap each pointer in an object. With plain addresses a call takes half as long.
"""

import ctypes
from ctypes import c_double, c_int, c_ulong, c_void_p
from functools import lru_cache
from itertools import repeat
from typing import Any

from pypdfium2 import PdfPage, raw


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def _with_addresses(function: Any, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)(address(function))


character_box = _with_addresses(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
character_matrix = _with_addresses(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
character_origin = _with_addresses(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
font_name = _with_addresses(raw.FPDFText_GetFontInfo, c_ulong, c_void_p, c_int, c_void_p, c_ulong, c_void_p)
font_size = _with_addresses(raw.FPDFText_GetFontSize, c_double, c_void_p, c_int)
fill_colour = _with_addresses(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
segment_count = _with_addresses(raw.FPDFPath_CountSegments, c_int, c_void_p)
draw_mode = _with_addresses(raw.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
object_bounds = _with_addresses(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_page_object = _with_addresses(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
_form_object = _with_addresses(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, c_ulong)
_object_type = _with_addresses(raw.FPDFPageObj_GetType, c_int, c_void_p)


def object_at(address: int) -> Any:
    """Turn an address into a page object for pypdfium2's own bindings."""
    return ctypes.cast(address, raw.FPDF_PAGEOBJECT)


@lru_cache(1)  # the search for scans asks first, and then that for tables
def page_graphics(page: PdfPage) -> dict[int, int]:
    """The type of each object that is not text, by its address."""
    return _graphics(_page_object, address(page.raw), raw.FPDFPage_CountObjects(page.raw))


def form_graphics(form: int) -> dict[int, int]:
    return _graphics(_form_object, form, raw.FPDFFormObj_CountObjects(object_at(form)))


def _graphics(get_object: Any, holder: int, count: int) -> dict[int, int]:
    objects, text = list(map(get_object, repeat(holder), range(count))), raw.FPDF_PAGEOBJ_TEXT
    return {
        each: kind for each, kind in zip(objects, map(_object_type, objects), strict=True) if kind != text
    }
