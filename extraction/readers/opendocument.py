"""LibreOffice's texts, spreadsheets and presentations, with tracked changes as if accepted."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from .blocks import Block, Link, Reading, Role
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, count_of, local_name
from .properties import author_blocks, day_of, real_title
from .sheets import MOST_CELLS, sheet_blocks, written
from .tables import grid_blocks

NOT_SHOWN = {"tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data", "page-number"}
# These stand within a paragraph, but hold paragraphs of their own.
ASIDES = {"note", "frame", "custom-shape", "g"}
CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "OpenDocument")
    if b"encryption-data" in package.content("META-INF/manifest.xml"):
        raise UnreadableError("It has a password. Save a copy without one.")
    bodies = [body for part in package.parts("content.xml") for body in part.findall("{*}body/*")]
    if not bodies:
        raise UnreadableError("It is not an OpenDocument file: it has no content in it.")
    blocks = list(_body_blocks(bodies[0]))
    stated = {local_name(each): each.text for part in package.parts("meta.xml") for each in part.iter()}
    blocks += author_blocks(stated.get("initial-creator")) if blocks else []
    return Reading(blocks, real_title(stated.get("title")), day_of(stated.get("creation-date")))


def _body_blocks(body: Element) -> Iterator[Block]:
    if local_name(body) == "spreadsheet":
        for sheet in body.findall("{*}table"):
            yield from sheet_blocks(attribute(sheet, "name"), _cells(sheet))
    elif local_name(body) == "presentation":
        for number, slide in enumerate(body.findall("{*}page"), start=1):
            yield from (replace(block, page=number) for block in _blocks(slide))
    else:
        yield from _blocks(body)


def _blocks(parent: Element) -> Iterator[Block]:
    for element in parent:
        name = local_name(element)
        if name == "table":
            header_rows = len(element.findall("{*}table-header-rows/{*}table-row")) or None
            yield from grid_blocks(Grid(tuple(_cells(element)), header_rows))
        elif name == "frame" and attribute(element, "class") == "title":
            yield from (replace(block, role=Role.HEADING) for block in _blocks(element))
        elif name not in NOT_SHOWN:
            yield from _paragraph(element) if name in ("p", "h") else ()
            yield from _blocks(element)


def _paragraph(element: Element) -> list[Block]:
    text = _text(element)
    style = re.fullmatch(r"Title|Heading_20_(\d)", attribute(element, "style-name") or "")
    if text.strip() and (local_name(element) == "h" or style):
        return [Block(squeezed(text), Role.HEADING, level=count_of(element, "outline-level"))]
    links = [
        Link(target, _text(link))
        for link in element.iterfind(".//{*}a")
        if (target := attribute(link, "href"))
    ]
    return paragraph_blocks(text, tuple(links))


def _text(element: Element) -> str:
    name = local_name(element)
    if name in NOT_SHOWN or name in ASIDES:
        return ""
    within = "".join(_text(child) + (child.tail or "").replace("\n", " ") for child in element)
    return CHARACTERS.get(name) or (element.text or "").replace("\n", " ") + within


def _cells(table: Element) -> Iterator[GridCell]:
    """Equal neighbours are stored once, with their number. Empty ones run to the end of the sheet."""
    top = count = 0
    for row in _rows(table):
        times, filled = count_of(row, "number-rows-repeated"), list(_filled(row))
        count += times * sum(len(cols) for cols, _ in filled)
        if count > MOST_CELLS:
            raise UnreadableError(
                f"A table has over {MOST_CELLS:,} filled cells, which is the limit. Split it."
            )
        for cols, cell in filled:
            yield from (replace(cell, row=at, col=col) for at in range(top, top + times) for col in cols)
        top += times


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        yield from [child] if local_name(child) == "table-row" else _rows(child)


def _filled(row: Element) -> Iterator[tuple[range, GridCell]]:
    left = 0
    for cell in row:
        cols = range(left, left + count_of(cell, "number-columns-repeated"))
        if local_name(cell) == "table-cell" and (text := _value(cell)):
            spans = count_of(cell, "number-rows-spanned"), count_of(cell, "number-columns-spanned")
            yield cols, GridCell(0, 0, text, *spans)
        left = cols.stop


def _value(cell: Element) -> str:
    """The stored value, since the one shown is rounded, and written as the author's country does."""
    kind, value = attribute(cell, "value-type"), attribute(cell, "value")
    shown = " ".join(block.text for block in _blocks(cell))
    currency = attribute(cell, "currency")
    formats = {"percentage": "%", "currency": f"[${SIGNS.get(currency, currency)}]" if currency else shown}
    try:
        if value and kind in ("float", "percentage", "currency"):
            return written(float(value), formats.get(kind, shown))
        if kind == "date":
            return written(datetime.datetime.fromisoformat(attribute(cell, "date-value") or ""))
    except ValueError:
        pass
    return shown
