"""Word files, with their tables, charts, footnotes and text boxes, and tracked changes as if accepted."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from .blocks import Block, Link, Reading, Role
from .docx_styles import Numbers, Styles, is_on, value_of
from .docx_text import NOT_SHOWN, is_placeholder, runs_of
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, count_of, local_name
from .runs import Run, text_of_runs
from .tables import grid_blocks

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
        self._styles = Styles(package)
        self._numbers = Numbers(package, self._styles)
        self._package, self._targets = package, package.targets("word/document.xml")

    def blocks(self, parent: Element) -> Iterator[Block]:
        carried: list[Run] = []  # those of paragraphs whose end was deleted
        for element in parent:
            name = local_name(element)
            if name == "p":
                carried += runs_of(element, self._styles)
                if all(
                    element.find(f"{{*}}pPr/{{*}}rPr/{{*}}{mark}") is None for mark in ("del", "moveFrom")
                ):
                    yield from self._paragraph(element, carried, is_in_cell=local_name(parent) == "tc")
                    carried = []
            if name == "tbl":
                yield from self._table(element)
            elif name == "graphicData" and element.find(".//{*}txbxContent") is None:
                yield from self._graphic(element)
            elif name not in NOT_SHOWN and not is_placeholder(element):
                yield from self.blocks(element)  # a paragraph may hold text boxes
        yield from paragraph_blocks(text_of_runs(carried))

    def _paragraph(self, paragraph: Element, runs: list[Run], is_in_cell: bool) -> list[Block]:
        text, label = text_of_runs(runs), self._numbers.label(paragraph)
        # A column may hold nothing but the numbers of its rows.
        if label and (text.strip() or (is_in_cell and not runs)):
            text = f"{label} {text.lstrip()}"
        if level := self._styles.heading_level(value_of(paragraph, "pPr/{*}pStyle")):
            return [Block(squeezed(text), Role.HEADING, level=level)] if text.strip() else []
        links = [
            Link(target, "".join(run.text or "" for run in link.iterfind(".//{*}t")))
            for link in paragraph.findall(".//{*}hyperlink")
            if (target := self._targets.get(attribute(link, "id")))
        ]
        return paragraph_blocks(text, tuple(links))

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
    """Yield rows or cells, also from within a content control, but not from a nested table."""
    for child in parent:
        yield from [child] if local_name(child) == name else _within(child, name)


def _continues_from_above(cell: Element) -> bool:
    merge = cell.find("{*}tcPr/{*}vMerge")
    return merge is not None and attribute(merge, "val") != "restart"


def _header_rows(rows: list[Element]) -> int | None:
    """Count the header's rows, if the file tells. Bold down the first column marks a form, with none."""
    bold = [[is_on(cell.find(".//{*}b")) for cell in row.findall("{*}tc")] for row in rows]
    if bold and all(row == [True, False] for row in bold):
        return 0
    repeated = sum(is_on(row.find("{*}trPr/{*}tblHeader")) for row in rows)
    return repeated if 1 < repeated < len(rows) else None
