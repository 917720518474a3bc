"""DOCX, with its tracked changes taken as accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zipfile import ZipFile

from .archive import Element, attribute, open_archive, relationships, tag, with_properties, xml_part
from .blocks import Block, Reading, Role
from .cleaning import one_line, tidy_lines
from .fields import header_fields
from .tables import table_blocks

# A Fallback repeats its sibling for older programs. Text boxes are read after their paragraph.
NOT_INLINE = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "txbxContent"})
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"heading ?(\d)")
_NOTES = re.compile(r"word/(footnotes|endnotes)\.xml")
_MARGINS = re.compile(r"word/(header\d*|footer\d*|comments)\.xml")
LONGEST_BOLD_HEADING = 80
WIDEST_SPAN = 63


def read_word(content: bytes) -> Reading:
    archive = open_archive(content)
    styles = _style_names(archive)
    parts = relationships(archive, "").values()
    main = next((part for part in parts if part.startswith("word/")), "word/document.xml")
    blocks = _part_blocks(archive, main, styles)
    for name in filter(_NOTES.fullmatch, sorted(archive.namelist())):
        blocks += _part_blocks(archive, name, styles)
    for name in filter(_MARGINS.fullmatch, sorted(archive.namelist())):
        blocks += [Block(block.text, Role.FURNITURE) for block in _part_blocks(archive, name, styles)]
    title = next((block.text for block in blocks if block.level == 0), None)
    return with_properties(archive, [replace(block, level=block.level or 1) for block in blocks], title)


def _style_names(archive: ZipFile) -> dict[str, str]:
    styles = xml_part(archive, "word/styles.xml").iterfind("{*}style")
    return {attribute(style, "styleId"): attribute(style.find("{*}name"), "val").lower() for style in styles}


def _part_blocks(archive: ZipFile, name: str, styles: dict[str, str]) -> list[Block]:
    blocks = _Part(styles, relationships(archive, name)).blocks(xml_part(archive, name))
    return [block for block in blocks if block.text]


@dataclass
class _Part:
    styles: dict[str, str]
    targets: dict[str, str]

    def blocks(self, parent: Element) -> Iterator[Block]:
        for child in parent:
            if tag(child) == "tbl":
                yield from self._table(child)
            elif tag(child) == "p":
                paragraph = self._paragraph(child)
                yield from header_fields(paragraph.text.splitlines()) or [paragraph]
                yield from self.blocks(child)  # its text boxes
            elif tag(child) == "txbxContent" or tag(child) not in NOT_INLINE:
                yield from self.blocks(child)

    def _paragraph(self, paragraph: Element) -> Block:
        """The document's title is a heading of level 0."""
        text = tidy_lines("".join(_inline(paragraph)))
        style = self.styles.get(attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"), "")
        if style == "title":
            return Block(one_line(text), Role.HEADING, level=0)
        if heading := _HEADING_STYLE.fullmatch(style):
            return Block(one_line(text), Role.HEADING, level=int(heading[1]))
        if _is_bold_heading(paragraph, text):
            return Block(text, Role.HEADING, level=3)
        targets = (self.targets.get(attribute(link, "id")) for link in paragraph.iter("{*}hyperlink"))
        links = tuple(target for target in targets if target and target not in text)
        return Block(text, Role.FURNITURE if style.startswith("toc ") else Role.PARAGRAPH, links=links)

    def _table(self, table: Element) -> list[Block]:
        rows = [row for row in _own(table, "tr") if row.find("{*}trPr/{*}del") is None]
        if len(rows) < 2:  # a frame around text
            return [block for row in rows for block in self.blocks(row)]
        grid: list[list[str]] = []
        for row in rows:
            grid.append(self._cells(row, grid[-1] if grid else [], is_top=len(grid) < 2))
        return table_blocks(grid, has_header=table.find("{*}tr/{*}trPr/{*}tblHeader") is not None)

    def _cells(self, row: Element, above: list[str], is_top: bool) -> list[str]:
        cells = [""] * _count(row.find("{*}trPr/{*}gridBefore"), 0)
        for cell in _own(row, "tc"):
            text = " ".join(block.text for block in self.blocks(cell))
            merge = cell.find("{*}tcPr/{*}vMerge")
            if merge is not None and attribute(merge, "val") != "restart" and len(cells) < len(above):
                text = above[len(cells)]
            further = _count(cell.find("{*}tcPr/{*}gridSpan"), 1) - 1
            cells += [text] + [text if is_top else ""] * further
        return cells


def _count(element: Element | None, default: int) -> int:
    return min(int(attribute(element, "val") or default), WIDEST_SPAN)


def _own(parent: Element, name: str) -> Iterator[Element]:
    """Also those inside content controls, but not those of a nested table."""
    for child in parent:
        if tag(child) == name:
            yield child
        else:
            yield from _own(child, name)


def _inline(parent: Element) -> Iterator[str]:
    for child in parent:
        name = tag(child)
        if name == "t":
            yield child.text or ""
        elif name in CHARACTERS:
            yield CHARACTERS[name]
        elif name not in NOT_INLINE:
            yield from _inline(child)


def _is_bold_heading(paragraph: Element, text: str) -> bool:
    if not 0 < len(text) <= LONGEST_BOLD_HEADING or text.endswith((".", ",")) or re.search(": |\n", text):
        return False
    runs = [run for run in paragraph.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
    marks = [run.find("{*}rPr/{*}b") for run in runs]
    return all(mark is not None and attribute(mark, "val") not in ("0", "false") for mark in marks)
