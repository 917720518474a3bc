"""Word files, with their tables, footnotes and text boxes, and tracked changes as if accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from .blocks import Block, Reading, Role
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, local_name
from .tables import table_blocks

# Fallback repeats a text box for older programs.
NOT_SHOWN = {"del", "moveFrom", "Fallback", "pPr"}
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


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
        self._style_names = {
            attribute(each, "styleId"): attribute(each.find("{*}name"), "val") for each in styles
        }
        relationships = [each for part in package.parts("word/_rels/document") for each in part]
        self._addresses = {each.get("Id"): each.get("Target") for each in relationships}

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in parent:
            name = local_name(element)
            if name == "tbl":
                yield from self._table(element)
            elif name not in NOT_SHOWN:
                if name == "p":
                    yield from self._paragraph(element)
                yield from self.blocks(element)  # a paragraph may hold text boxes

    def _paragraph(self, paragraph: Element) -> list[Block]:
        text = _text(paragraph)
        style = self._style_names.get(attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")) or ""
        if heading := re.fullmatch(r"title|heading (\d)", style.lower()):
            return [Block(squeezed(text), Role.HEADING, level=int(heading[1] or 1))] if text.strip() else []
        links = (self._addresses.get(attribute(link, "id")) for link in paragraph.findall(".//{*}hyperlink"))
        return paragraph_blocks(text, tuple(filter(None, links)))

    def _table(self, table: Element) -> list[Block]:
        rows = list(_within(table, "tr"))
        grid = [[text for cell in _within(row, "tc") for text in self._cells(cell)] for row in rows]
        return table_blocks(grid, _has_header(rows))

    def _cells(self, cell: Element) -> list[str]:
        """A cell's text, and an empty one for each further column that it spans."""
        span = attribute(cell.find("{*}tcPr/{*}gridSpan"), "val") or "1"
        further = min(int(span), 64) - 1 if span.isdecimal() else 0
        return [" ".join(block.text for block in self.blocks(cell)), *[""] * further]


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its rows or cells, also those that a content control wraps, but not those of a table within them."""
    for child in parent:
        yield from [child] if local_name(child) == name else _within(child, name)


def _has_header(rows: list[Element]) -> bool | None:
    """Bold down the first column, and not across the first row, is a form of names and values."""
    bold = [[cell.find(".//{*}b") is not None for cell in row.findall("{*}tc")] for row in rows]
    return False if bold and all(row == [True, False] for row in bold) else None


def _text(element: Element) -> str:
    name = local_name(element)
    if name in NOT_SHOWN or name == "txbxContent":
        return ""
    if name == "t":
        return element.text or ""
    return CHARACTERS.get(name) or "".join(map(_text, element))
