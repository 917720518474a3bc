"""Web pages."""

from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...core.errors import UnreadableError
from .blocks import Block, Reading, Role
from .decoding import decode
from .lines import paragraph_blocks, squeezed
from .properties import author_blocks, real_title
from .tables import table_blocks

NOT_SHOWN = {"script", "style", "template", "noscript", "svg", "head", "-comment", "ix:header"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
CONTAINERS = {
    *("p", "div", "section", "article", "main", "header", "aside", "blockquote", "address", "form", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "center"),
    *("table", "caption", "tr", "td", "th"),
}


def read(content: bytes, password: str | None) -> Reading:
    page = LexborHTMLParser(decode(content))
    title, author = page.css_first("head > title"), page.css_first('meta[name="author" i]')
    blocks = html_blocks(page)
    if blocks and author:
        blocks += author_blocks(author.attributes.get("content"))
    return Reading(blocks, real_title(title.text()) if title else None)


def html_blocks(page: LexborHTMLParser) -> list[Block]:
    try:
        return _blocks_within(page.body) if page.body else []
    except RecursionError:
        raise UnreadableError("Its elements are nested hundreds deep.") from None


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
        self._links: list[str] = []

    def visit(self, node: LexborNode) -> None:
        if node.tag == "-text":
            self._text += (node.text_content or "").replace("\n", " ")
        elif node.tag == "br":
            self._text += "\n"
        elif node.tag in NOT_SHOWN or "hidden" in node.attributes:
            return
        elif (blocks := _as_blocks(node)) is not None:
            self.end_paragraph()
            self.blocks += blocks
        else:
            if node.tag == "a" and (address := node.attributes.get("href")):
                self._links.append(address)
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
    if node.tag == "table" and not node.css_first("td table, td h1, td h2"):
        return _table(node)
    return _blocks_within(node) if node.tag in CONTAINERS else None


def _table(table: LexborNode) -> list[Block]:
    rows = [row.css("td, th") for row in table.css("tr")]
    grid = [[text for cell in row for text in _spanned(cell)] for row in rows]
    tags = [[cell.tag for cell in row] for row in rows]
    has_header = None
    if tags and "th" in tags[0]:
        has_header = not all(row == ["th", "td"] for row in tags)
    captions = [block for caption in table.css("caption") for block in _blocks_within(caption)]
    return captions + table_blocks(grid, has_header)


def _spanned(cell: LexborNode) -> list[str]:
    span = cell.attributes.get("colspan") or "1"
    further = min(int(span), 64) - 1 if span.isdecimal() else 0
    return [_text_within(cell), *[""] * further]
