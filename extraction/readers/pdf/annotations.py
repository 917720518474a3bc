"""What lies on a page without being part of its text: the fields of a form, and strokes through words."""

import ctypes
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
from pypdfium2 import raw

from ..lines import squeezed
from .drawing import Area, Rule, upright

BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
LISTS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
# It warns that it cannot draw XFA forms, whose values it reads all the same.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Filled:
    area: Area
    text: str  # "☒" or "☐" for a box
    name: str = ""  # for where the page gives it no label


@dataclass
class Annotations:
    fields: list[Filled] = field(default_factory=list)
    strokes: list[Rule] = field(default_factory=list)


def page_annotations(page: pypdfium2.PdfPage, turns: int) -> Annotations:
    found = Annotations()
    for annotation in _shown(page):
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            areas = list(_quadrilaterals(annotation, turns)) or [_area(annotation, turns)]
            found.strokes += [Rule(area.centre[1], area.left, area.right) for area in areas]
        elif kind == raw.FPDF_ANNOT_FREETEXT:  # typed onto a form that has no fields
            text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
            found.fields.append(Filled(_area(annotation, turns), text))
        elif kind == raw.FPDF_ANNOT_WIDGET and page.formenv:
            form = page.formenv.raw
            names = raw.FPDFAnnot_GetFormFieldAlternateName, raw.FPDFAnnot_GetFormFieldName
            name = next(filter(None, (_string(each, form, annotation) for each in names)), "Field")
            found.fields.append(Filled(_area(annotation, turns), _value(form, annotation), name))
    return found


def _shown(page: pypdfium2.PdfPage) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if annotation and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            yield annotation
        raw.FPDFPage_CloseAnnot(annotation)


def _value(form: Any, widget: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in BOXES:
        return "☒" if raw.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind in LISTS:  # the value is a code for the entry that is shown
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        chosen = [each for each in options if raw.FPDFAnnot_IsOptionSelected(form, widget, each)]
        if chosen:
            return ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, widget, each) for each in chosen)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD or (
        raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    ):
        return ""
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def _string(get: Callable[..., int], *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return squeezed(buffer.raw.decode("utf-16-le", "replace").rstrip("\0"))


def _area(annotation: Any, turns: int) -> Area:
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, box)
    return Area(*upright(turns).on_rect(box.left, box.bottom, box.right, box.top))


def _quadrilaterals(annotation: Any, turns: int) -> Iterator[Area]:
    """Yield the area of each line that an annotation marks."""
    points = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, points)
        xs, ys = ([getattr(points, f"{axis}{corner}") for corner in "1234"] for axis in "xy")
        yield Area(*upright(turns).on_rect(min(xs), min(ys), max(xs), max(ys)))
