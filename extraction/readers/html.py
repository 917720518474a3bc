"""Web pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from xml.etree.ElementTree import Element

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...core.tables import Grid, GridCell
from .blocks import Block, Link, Reading, Role
from .css import apply_style_sheets, font_of, list_style, look_of_element, shows_outer_numbers, style_of
from .decoding import decode
from .equations import linear
from .lines import LABEL, paragraph_blocks, squeezed
from .numbering import numeral
from .office import whole_number
from .properties import author_blocks, real_title
from .runs import Look, in_font, shown
from .tables import grid_blocks
from .tickboxes import box

NOT_SHOWN = {"script", "style", "template", "noscript", "svg", "head", "-comment", "ix:header", "datalist"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
CONTAINERS = {
    *("p", "div", "section", "article", "main", "header", "aside", "blockquote", "address", "form", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "center"),
    *("fieldset", "legend"),
    *("table", "caption", "tr", "td", "th"),
}
WIDEST_SPAN = 100
UNREAD_INPUTS = {"hidden", "password", "submit", "reset", "button", "image", "file"}


def read(content: bytes, password: str | None) -> Reading:
    return read_page(decode(content))


def read_page(text: str) -> Reading:
    page = parsed(text)
    title, author = page.css_first("head > title"), page.css_first('meta[name="author" i]')
    blocks = html_blocks(page)
    if blocks and author:
        blocks += author_blocks(author.attributes.get("content"))
    return Reading(blocks, real_title(title.text()) if title else None)


def parsed(text: str) -> LexborHTMLParser:
    page = LexborHTMLParser(text)
    apply_style_sheets(page)
    return page


def html_blocks(page: LexborHTMLParser) -> list[Block]:
    return _blocks_within(page.body) if page.body else []


def _blocks_within(node: LexborNode) -> list[Block]:
    return _blocks_of(node.iter(include_text=True))


def _blocks_of(nodes: Iterable[LexborNode]) -> list[Block]:
    collector = _Collector()
    for node in nodes:
        collector.visit(node)
    collector.end_paragraph()
    return collector.blocks


def _text_within(node: LexborNode) -> str:
    if look_of_element(node) is Look.STRUCK:
        return ""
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
        elif (text := _as_text(node)) is not None:
            self._text += text
        elif (blocks := _as_blocks(node)) is not None:
            self.end_paragraph()
            self.blocks += blocks
        else:
            if node.tag == "a" and (address := node.attributes.get("href")):
                self._links.append(Link(address, node.text()))
            self._visit_within(node)

    def _visit_within(self, node: LexborNode) -> None:
        start, count = len(self._text), len(self.blocks)
        for child in node.iter(include_text=True):
            self.visit(child)
        if len(self.blocks) == count:
            own = in_font(self._text[start:], font_of(node))
            self._text = self._text[:start] + shown(own, look_of_element(node))

    def end_paragraph(self) -> None:
        lines = "\n".join(map(squeezed, self._text.split("\n")))
        self.blocks += paragraph_blocks(lines, tuple(self._links))
        self._text, self._links = "", []


def _as_text(node: LexborNode) -> str | None:
    """What an equation or a form's control shows, or the gap that struck text leaves. Else None."""
    stated = node.attributes
    if look_of_element(node) is Look.STRUCK:
        return "\n" if node.tag in CONTAINERS else shown(node.text().replace("\n", " "), Look.STRUCK)
    if node.tag == "math":
        return linear(_as_xml(node))
    if node.tag == "select":
        chosen = node.css("option[selected]") or ([] if "multiple" in stated else node.css("option")[:1])
        return f" {', '.join(option.text() for option in chosen)} "
    if node.tag != "input":
        return f" {node.text()} " if node.tag == "textarea" else None
    kind = (stated.get("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return box("checked" in stated)
    return "" if kind in UNREAD_INPUTS else f" {stated.get('value') or ''} "


def _as_xml(node: LexborNode) -> Element:
    element = Element(node.tag or "")
    element.text = node.text(deep=False).strip()
    element.extend([_as_xml(child) for child in node.iter()])
    return element


def _as_blocks(node: LexborNode) -> list[Block] | None:
    """Read an element as blocks, or give None if it runs on within a paragraph."""
    if node.tag in HEADINGS:
        text = _text_within(node)
        return [Block(text, Role.HEADING, level=int(node.tag[1]))] if text else []
    if node.tag == "pre":
        return [Block(node.text().strip("\n"), Role.CODE)]
    if node.tag == "ol" and node.css_first("li"):
        return list(_numbered(node))
    if node.tag in ("nav", "footer"):
        return [replace(block, role=Role.FURNITURE) for block in _blocks_within(node)]
    # A table that holds another, or a heading, only lays out the page.
    if node.tag == "table" and not node.css_first("td table, th table, td h1, td h2"):
        return _table(node)
    return _blocks_within(node) if node.tag in CONTAINERS else None


def _numbered(ordered: LexborNode) -> Iterator[Block]:
    """Read an ordered list, with each item's number before its first block."""
    items = [child for child in ordered.iter(include_text=True) if child.tag == "-text" or _is_shown(child)]
    step = -1 if "reversed" in ordered.attributes else 1
    number = whole_number(
        ordered.attributes.get("start"), 1 if step > 0 else sum(each.tag == "li" for each in items)
    )
    for item in items:
        if item.tag != "li":
            yield from _blocks_of([item])
            continue
        number = whole_number(item.attributes.get("value"), number)
        yield from _labelled(item, numeral(number, list_style(item) or list_style(ordered) or "1"))
        number += step


def _labelled(item: LexborNode, count: str) -> list[Block]:
    outer = item.parent
    while outer and outer.tag != "li":
        outer = outer.parent
    above = outer.attributes.get("number") if outer and shows_outer_numbers(item) else None
    item.attrs["number"] = label = f"{above}.{count}" if above else count  # for the items within it
    blocks = _blocks_of([item])
    if blocks and blocks[0].role not in (Role.ROW, Role.CODE) and not LABEL.match(blocks[0].text):
        blocks[0] = replace(blocks[0], text=f"{label}{'' if above else '.'} {blocks[0].text}")
    return blocks


def _table(table: LexborNode) -> list[Block]:
    rows = [
        [cell for cell in row.css("td, th") if _is_shown(cell)]
        for row in table.css("tr")
        if _is_shown(row) and look_of_element(row) is not Look.STRUCK
    ]
    caption = " ".join(_text_within(caption) for caption in table.css("caption"))
    return grid_blocks(Grid(tuple(_cells(rows)), _header_rows(rows), caption or None))


def _cells(rows: list[list[LexborNode]]) -> Iterator[GridCell]:
    """Place each cell in the first column that no cell from above reaches into."""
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
    return max(1, min(whole_number(cell.attributes.get(name), 1), most))


def _header_rows(rows: list[list[LexborNode]]) -> int | None:
    if rows and all([cell.tag for cell in row] == ["th", "td"] for row in rows):
        return 0
    return len(list(takewhile(_is_header, rows))) or None


def _is_header(row: list[LexborNode]) -> bool:
    return all(cell.tag == "th" or not cell.text().strip() for cell in row) and any(
        cell.tag == "th" for cell in row
    )


def _is_shown(node: LexborNode) -> bool:
    return not (node.tag in NOT_SHOWN or "hidden" in node.attributes or style_of(node, "display") == "none")
