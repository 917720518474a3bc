"""Word files, with their tables, charts, footnotes and text boxes, and tracked changes as if accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from .blocks import Block, Link, Reading, Role
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, count_of, local_name
from .tables import grid_blocks

# Fallback repeats a text box for older programs, and rt is a pronunciation above a word.
NOT_SHOWN = {"del", "moveFrom", "Fallback", "pPr", "rt"}
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
WIDEST_SPAN = 63  # as many columns as Word allows


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "DOCX")
    bodies = package.parts("word/document")
    if not bodies:
        raise UnreadableError("It is not a DOCX file: it has no document in it.")
    reader = _Reader(package)
    notes = package.parts("word/footnotes") + package.parts("word/endnotes")
    margins = package.parts("word/header") + package.parts("word/footer")
    blocks = [block for part in bodies + notes for block in reader.blocks(part)]
    running = dict.fromkeys(block.text for part in margins for block in reader.blocks(part))
    return package.reading(blocks + [Block(text, Role.FURNITURE) for text in running])


class _Reader:
    def __init__(self, package: Package) -> None:
        styles = [style for part in package.parts("word/styles.xml") for style in part.findall("{*}style")]
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._package, self._targets = package, package.targets("word/document.xml")

    def blocks(self, parent: Element) -> Iterator[Block]:
        carried = ""  # the text of paragraphs whose end was deleted
        for element in parent:
            name = local_name(element)
            if name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is not None:
                carried += _text(element)
            elif name == "p":
                yield from self._paragraph(element, carried + _text(element))
                carried = ""
            if name == "tbl":
                yield from self._table(element)
            elif name == "graphicData" and element.find(".//{*}txbxContent") is None:
                yield from self._graphic(element)
            elif name not in NOT_SHOWN:
                yield from self.blocks(element)  # a paragraph may hold text boxes
        yield from paragraph_blocks(carried)

    def _paragraph(self, paragraph: Element, text: str) -> list[Block]:
        if level := self._heading_level(paragraph):
            return [Block(squeezed(text), Role.HEADING, level=level)] if text.strip() else []
        links = [
            Link(target, "".join(run.text or "" for run in link.iterfind(".//{*}t")))
            for link in paragraph.findall(".//{*}hyperlink")
            if (target := self._targets.get(attribute(link, "id")))
        ]
        return paragraph_blocks(text, tuple(links))

    def _heading_level(self, paragraph: Element) -> int | None:
        style = self._styles.get(attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"))
        name = "" if style is None else attribute(style.find("{*}name"), "val") or ""
        heading = re.fullmatch(r"title|heading (\d)", name.lower())
        return heading and int(heading[1] or 1)

    def _graphic(self, graphic: Element) -> Iterator[Block]:
        from .drawings import graphic_blocks

        return graphic_blocks(graphic, self._package, self._targets)

    def _table(self, table: Element) -> list[Block]:
        rows = [row for row in _within(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells: list[GridCell] = []
        above: dict[int, int] = {}  # by column, the position in `cells` of its latest
        for number, row in enumerate(rows):
            skipped = attribute(row.find("{*}trPr/{*}gridBefore"), "val") or ""
            col = int(skipped) if skipped.isdecimal() else 0
            for cell in _within(row, "tc"):
                span = min(count_of(cell.find("{*}tcPr/{*}gridSpan"), "val"), WIDEST_SPAN)
                text = " ".join(block.text for block in self.blocks(cell))
                if col in above and not text and _continues_from_above(cell):
                    merged = cells[above[col]]
                    cells[above[col]] = replace(merged, row_span=number - merged.row + 1)
                else:
                    above[col] = len(cells)
                    cells.append(GridCell(number, col, text, col_span=span))
                col += span
        return grid_blocks(Grid(tuple(cells), _header_rows(rows)))


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its rows or cells, also those that a content control wraps, but not those of a table within them."""
    for child in parent:
        yield from [child] if local_name(child) == name else _within(child, name)


def _continues_from_above(cell: Element) -> bool:
    merge = cell.find("{*}tcPr/{*}vMerge")
    return merge is not None and attribute(merge, "val") != "restart"


def _header_rows(rows: list[Element]) -> int | None:
    """Bold down the first column, and not across the first row, is a form of names and values."""
    bold = [[_is_on(cell.find(".//{*}b")) for cell in row.findall("{*}tc")] for row in rows]
    if bold and all(row == [True, False] for row in bold):
        return 0
    repeated = sum(_is_on(row.find("{*}trPr/{*}tblHeader")) for row in rows)
    return repeated if 1 < repeated < len(rows) else None


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _text(element: Element) -> str:
    name = local_name(element)
    if name in NOT_SHOWN or name == "txbxContent" or _is_on(element.find("{*}rPr/{*}vanish")):
        return ""
    if name == "t":
        return element.text or ""
    return CHARACTERS.get(name) or "".join(map(_text, element))
