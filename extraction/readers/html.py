"""Web pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...core.tables import Grid, GridCell
from .blocks import Block, Link, Reading, Role
from .decoding import decode
from .lines import paragraph_blocks, squeezed
from .properties import author_blocks, real_title
from .tables import grid_blocks

NOT_SHOWN = {"script", "style", "template", "noscript", "svg", "head", "-comment", "ix:header", "del", "s"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
CONTAINERS = {
    *("p", "div", "section", "article", "main", "header", "aside", "blockquote", "address", "form", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "center"),
    *("table", "caption", "tr", "td", "th"),
}
WIDEST_SPAN = 100
_UNDISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def read(content: bytes, password: str | None) -> Reading:
    page = LexborHTMLParser(decode(content))
    title, author = page.css_first("head > title"), page.css_first('meta[name="author" i]')
    blocks = html_blocks(page)
    if blocks and author:
        blocks += author_blocks(author.attributes.get("content"))
    return Reading(blocks, real_title(title.text()) if title else None)


def html_blocks(page: LexborHTMLParser) -> list[Block]:
    return _blocks_within(page.body) if page.body else []


def _blocks_within(node: LexborNode) -> list[Block]:
    collector = _Collector()
    for child in node.iter(include_text=True):
        collector.visit(child)
    collector.end_paragraph()
    return collector.blocks


def _text_within(node: LexborNode) -> str:
    return " ".join(block.text for block in _blocks_within(node))


class _Collector:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._text = ""
        self._links: list[Link] = []

    def visit(self, node: LexborNode) -> None:
        if node.tag == "-text":
            self._text += (node.text_content or "").replace("\n", " ")
        elif node.tag == "br":
            self._text += "\n"
        elif not _is_shown(node):
            return
        elif (blocks := _as_blocks(node)) is not None:
            self.end_paragraph()
            self.blocks += blocks
        else:
            if node.tag == "a" and (address := node.attributes.get("href")):
                self._links.append(Link(address, node.text()))
            for child in node.iter(include_text=True):
                self.visit(child)

    def end_paragraph(self) -> None:
        lines = "\n".join(map(squeezed, self._text.split("\n")))
        self.blocks += paragraph_blocks(lines, tuple(self._links))
        self._text, self._links = "", []


def _as_blocks(node: LexborNode) -> list[Block] | None:
    """None for an element that runs on within a paragraph."""
    if node.tag in HEADINGS:
        text = _text_within(node)
        return [Block(text, Role.HEADING, level=int(node.tag[1]))] if text else []
    if node.tag == "pre":
        return [Block(node.text().strip("\n"), Role.CODE)]
    if node.tag in ("nav", "footer"):
        return [replace(block, role=Role.FURNITURE) for block in _blocks_within(node)]
    # A table that holds another, or a heading, only lays out the page.
    if node.tag == "table" and not node.css_first("td table, th table, td h1, td h2"):
        return _table(node)
    return _blocks_within(node) if node.tag in CONTAINERS else None


def _table(table: LexborNode) -> list[Block]:
    rows = [
        [cell for cell in row.css("td, th") if _is_shown(cell)] for row in table.css("tr") if _is_shown(row)
    ]
    caption = " ".join(_text_within(caption) for caption in table.css("caption"))
    return grid_blocks(Grid(tuple(_cells(rows)), _header_rows(rows), caption or None))


def _cells(rows: list[list[LexborNode]]) -> Iterator[GridCell]:
    """Each in the first column that no cell from above reaches into."""
    free_from: dict[int, int] = defaultdict(int)
    for number, row in enumerate(rows):
        col = 0
        for node in row:
            while free_from[col] > number:
                col += 1
            spans = _span(node, "rowspan", len(rows) - number), _span(node, "colspan", WIDEST_SPAN)
            cell = GridCell(number, col, _text_within(node), *spans)
            free_from.update(dict.fromkeys(cell.cols, cell.rows.stop))
            col = cell.cols.stop
            yield cell


def _span(cell: LexborNode, name: str, most: int) -> int:
    span = (cell.attributes.get(name) or "").strip()
    return max(1, min(int(span), most)) if span.isdecimal() and len(span) < 10 else 1


def _header_rows(rows: list[list[LexborNode]]) -> int | None:
    if rows and all([cell.tag for cell in row] == ["th", "td"] for row in rows):
        return 0
    return len(list(takewhile(_is_header, rows))) or None


def _is_header(row: list[LexborNode]) -> bool:
    return all(cell.tag == "th" or not cell.text().strip() for cell in row) and any(
        cell.tag == "th" for cell in row
    )


def _is_shown(node: LexborNode) -> bool:
    stated = node.attributes
    return not (node.tag in NOT_SHOWN or "hidden" in stated or _UNDISPLAYED.search(stated.get("style") or ""))
