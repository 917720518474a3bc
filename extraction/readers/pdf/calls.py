"""The calls into PDFium that a page makes thousands of times.

pypdfium2's own bindings wrap each pointer in an object. With plain addresses a call takes half as long.
"""

import ctypes
from ctypes import c_int, c_void_p
from typing import Any

from pypdfium2 import raw


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def _with_addresses(function: Any, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)(address(function))


character_box = _with_addresses(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
page_object = _with_addresses(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_object = _with_addresses(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_type = _with_addresses(raw.FPDFPageObj_GetType, c_int, c_void_p)
