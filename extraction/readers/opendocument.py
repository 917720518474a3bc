"""LibreOffice's texts, spreadsheets and presentations, with tracked changes as if accepted."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from ..language.money import currency_of
from .blocks import Block, Link, Reading, Role, hidden_warnings
from .lines import paragraph_blocks, squeezed
from .number_formats import written
from .numbering import Counter, Level
from .office import Package, attribute, count_of, local_name
from .opendocument_styles import Properties, Styles, is_hidden, look_in, start_of
from .opendocument_text import NOT_SHOWN, Texts
from .properties import author_blocks, day_of, real_title
from .runs import Look
from .sheets import MOST_CELLS, sheet_blocks
from .slides import Box, in_reading_order
from .tables import grid_blocks

SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "OpenDocument")
    if b"encryption-data" in package.content("META-INF/manifest.xml"):
        raise UnreadableError("It has a password. Save a copy without one.")
    parts = package.parts("content.xml")
    bodies = [body for part in parts for body in part.findall("{*}body/*")]
    if not bodies:
        raise UnreadableError("It is not an OpenDocument file: it has no content in it.")
    styles = Styles(package.parts("styles.xml") + parts)
    blocks, warnings = _Reader(styles, Texts(package, styles, bodies[0])).body(bodies[0])
    stated = {local_name(each): each.text for part in package.parts("meta.xml") for each in part.iter()}
    blocks += author_blocks(stated.get("initial-creator")) if blocks else []
    return Reading(
        blocks, real_title(stated.get("title")), day_of(stated.get("creation-date")), warnings=warnings
    )


class _Reader:
    def __init__(self, styles: Styles, texts: Texts) -> None:
        self._styles, self._texts = styles, texts

    def body(self, body: Element) -> tuple[list[Block], list[str]]:
        """Read the document's blocks, with a warning of what is hidden."""
        is_workbook = local_name(body) == "spreadsheet"
        if not is_workbook and local_name(body) != "presentation":
            return list(self._blocks(body, {})), []
        blocks, hidden = [], []
        for number, page in enumerate(body.findall("{*}table" if is_workbook else "{*}page"), start=1):
            name = attribute(page, "name") or ""
            if is_hidden(self._styles.of(page)):
                hidden.append(name if is_workbook else str(number))
            elif is_workbook:
                blocks += sheet_blocks(name, self._cells(page))
            else:
                blocks += [replace(block, page=number) for block in self._slide(page)]
        return blocks, hidden_warnings("sheets" if is_workbook else "slides", hidden)

    def _slide(self, slide: Element) -> Iterator[Block]:
        titles = [shape for shape in slide if attribute(shape, "class") == "title"]
        notes = slide.findall("{*}notes")
        for title in titles:
            yield from (replace(block, role=Role.HEADING) for block in self._blocks(title, {}))
        yield from in_reading_order([self._box(shape) for shape in slide if shape not in titles + notes])
        yield from (block for each in notes for block in self._blocks(each, {}))

    def _box(self, shape: Element) -> Box:
        if local_name(shape) == "g" and (boxes := [self._box(each) for each in shape]):
            across, down = [x for box in boxes for x in box.across], [y for box in boxes for y in box.down]
            return Box(in_reading_order(boxes), (min(across), max(across)), (min(down), max(down)))
        left, top, width, height = (_length(attribute(shape, name)) for name in ("x", "y", "width", "height"))
        blocks = [] if local_name(shape) in NOT_SHOWN else list(self._blocks(shape, {}))
        return Box(blocks, (left, left + width), (top, top + height))

    def _blocks(self, parent: Element, around: Properties) -> Iterator[Block]:
        return (block for element in parent for block in self._element(element, around))

    def _element(self, element: Element, around: Properties, label: str | None = None) -> Iterator[Block]:
        name = local_name(element)
        if name == "table":
            header_rows = len(element.findall("{*}table-header-rows/{*}table-row")) or None
            yield from grid_blocks(Grid(tuple(self._cells(element)), header_rows))
        elif name == "list":
            yield from self._list(element, *self._styles.begin_list(element), depth=0)
        elif name not in NOT_SHOWN and attribute(element, "display") != "none":
            yield from self._paragraph(element, around, label) if name in ("p", "h") else ()
            yield from self._blocks(element, around)

    def _list(
        self, listed: Element, counter: Counter, levels: dict[int, Level], depth: int
    ) -> Iterator[Block]:
        for item in listed:
            for position, element in enumerate(item):
                if local_name(element) == "list":
                    yield from self._list(element, counter, levels, min(depth + 1, 8))
                else:
                    is_numbered = position == 0 and local_name(item) == "list-item"
                    label = counter.label(levels, depth, start_of(item)) if is_numbered else ""
                    yield from self._element(element, {}, label)

    def _paragraph(self, element: Element, around: Properties, label: str | None) -> list[Block]:
        text = self._texts.of(element, around)
        if label is None and local_name(element) == "h":
            label = self._styles.heading_label(element)
        text = f"{label} {text.lstrip()}" if label and text.strip() else text
        style = re.fullmatch(r"Title|Heading_20_(\d)", attribute(element, "style-name") or "")
        if text.strip() and (local_name(element) == "h" or style):
            return [Block(squeezed(text), Role.HEADING, level=count_of(element, "outline-level"))]
        links = [
            Link(target, self._texts.of(link, {}))
            for link in element.iterfind(".//{*}a")
            if (target := attribute(link, "href"))
        ]
        return paragraph_blocks(text, tuple(links))

    def _cells(self, table: Element) -> Iterator[GridCell]:
        """Yield a table's filled cells."""
        # Equal neighbours are stored once, with their number. Empty ones run to the end of the sheet.
        top = count = 0
        for row in _rows(table):
            times, filled = count_of(row, "number-rows-repeated"), list(self._filled(row))
            count += times * sum(len(cols) for cols, _ in filled)
            if count > MOST_CELLS:
                raise UnreadableError(
                    f"A table has over {MOST_CELLS:,} filled cells, which is the limit. Split it."
                )
            for cols, cell in filled:
                yield from (replace(cell, row=at, col=col) for at in range(top, top + times) for col in cols)
            top += times

    def _filled(self, row: Element) -> Iterator[tuple[range, GridCell]]:
        left = 0
        for cell in row:
            cols, stated = (
                range(left, left + count_of(cell, "number-columns-repeated")),
                self._styles.of(cell),
            )
            shown = " ".join(block.text for block in self._blocks(cell, stated))
            text = shown if look_in(stated) is Look.STRUCK else _value(cell, shown)
            if local_name(cell) == "table-cell" and text:
                spans = count_of(cell, "number-rows-spanned"), count_of(cell, "number-columns-spanned")
                yield cols, GridCell(0, 0, text, *spans)
            left = cols.stop


def _length(stated: str | None) -> float:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(mm|cm|in|pt)", stated or "")
    return float(found[1]) * MILLIMETRES[found[2]] if found else 0


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        yield from [child] if local_name(child) == "table-row" else _rows(child)


def _value(cell: Element, shown: str) -> str:
    """Read a cell's stored value. The one shown is rounded, and written as the author's country does."""
    kind, value = attribute(cell, "value-type"), attribute(cell, "value")
    with suppress(ValueError):
        if value and kind in ("float", "percentage", "currency"):
            return shown if re.fullmatch(r"0\d+", shown) else written(float(value), _format(cell, shown))
        if kind == "date":
            return written(datetime.datetime.fromisoformat(attribute(cell, "date-value") or ""))
    return shown


def _format(cell: Element, shown: str) -> str:
    """Make an Excel number format that gives the cell's unit."""
    if attribute(cell, "value-type") == "percentage":
        return "0%"
    currency = attribute(cell, "currency") or currency_of(shown)
    unit = re.search(r"\d ([^\W\d][^\d\"]*)$", shown)
    return f"[${SIGNS.get(currency, currency)}]0" if currency else f'0 "{unit[1]}"' if unit else "0"
