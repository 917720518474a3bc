"""Excel's XML of 2003, which many web applications still export under the ending .xls."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from ...core.errors import UnreadableError
from ...core.tables import GridCell
from .blocks import Reading, hidden_warnings
from .number_formats import written
from .office import attribute, local_name, whole_number
from .runs import Look, shown
from .sheets import sheet_blocks

NAMED_FORMATS = {"Percent": "0%", "Euro Currency": "[$€]0"}
LOOKS = {"S": Look.STRUCK, "Sup": Look.RAISED, "Sub": Look.LOWERED}


def is_workbook(text: str) -> bool:
    return re.search(r"<(?:\w+:)?Workbook[^>]*office:spreadsheet", text[:4000]) is not None


def read_text(text: str) -> Reading:
    try:
        book = fromstring(text)
    except ParseError as error:
        raise UnreadableError(f"Its XML is damaged: {error}.") from None
    styles = {attribute(style, "ID"): style for style in book.iterfind("{*}Styles/{*}Style")}
    blocks, hidden = [], []
    for sheet in book.iterfind("{*}Worksheet"):
        name = attribute(sheet, "Name") or ""
        if "Hidden" in (sheet.findtext("{*}WorksheetOptions/{*}Visible") or ""):
            hidden.append(name)
        else:
            blocks += sheet_blocks(name, _cells(sheet, styles))
    return Reading(blocks, warnings=hidden_warnings("sheets", hidden))


def _cells(sheet: Element, styles: dict[str | None, Element]) -> Iterator[GridCell]:
    """Yield a sheet's cells. A row or a cell states its place, from 1, only after a gap."""
    top = 0
    for row in sheet.iterfind("{*}Table/{*}Row"):
        top, left = _whole(row, "Index") or top + 1, 0
        for cell in row.iterfind("{*}Cell"):
            left = _whole(cell, "Index") or left + 1
            down, across = _whole(cell, "MergeDown"), _whole(cell, "MergeAcross")
            style = styles.get(attribute(cell, "StyleID") or attribute(row, "StyleID"), Element("Style"))
            if (data := cell.find("{*}Data")) is not None:
                yield GridCell(top, left, _value(data, style), down + 1, min(across, 255) + 1)
            left += across


def _whole(element: Element, name: str) -> int:
    return whole_number(attribute(element, name), 0)


def _value(data: Element, style: Element) -> str:
    if attribute(style.find("{*}Font"), "StrikeThrough") == "1":
        return ""
    text, kind = _text(data), attribute(data, "Type")
    format = attribute(style.find("{*}NumberFormat"), "Format") or ""
    with suppress(ValueError):
        if kind == "Number":
            return written(float(text), NAMED_FORMATS.get(format, format))
        if kind == "DateTime":
            return written(datetime.datetime.fromisoformat(text))
    return str(text == "1") if kind == "Boolean" else text


def _text(element: Element) -> str:
    within = "".join(_text(child) + (child.tail or "") for child in element)
    return shown((element.text or "") + within, LOOKS.get(local_name(element), Look.PLAIN))
