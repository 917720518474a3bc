"""Web pages, and whatever else is first turned into HTML."""

import re
from dataclasses import dataclass, field, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from . import fields
from .blocks import Block, Reading, Role
from .cleaning import one_line, printable, tidy_lines
from .decoding import decode
from .tables import table_blocks

UNSEEN = frozenset({"script", "style", "template", "head", "svg", "noscript", "select", "ix:header"})
FURNITURE = frozenset({"nav", "footer"})
HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAG = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure"
    "|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_MAIL_FURNITURE = re.compile(r"gmail_quote|gmail_signature|moz-signature|moz-cite-prefix|yahoo_quoted")
WIDEST_SPAN = 100


def read_html(content: bytes) -> Reading:
    page = LexborHTMLParser(decode(content))
    blocks = _page_blocks(page)
    named = page.css_first("head > title")
    title = fields.trusted_title(named.text() if named else None)
    heading = fields.stated_title(blocks)
    if heading and (not title or heading in title):
        title = heading  # without the name of the site
    authors = [tag.attributes.get("content") for tag in page.css('meta[name="author" i]')]
    return Reading([fields.field("Author", name) for name in authors if name] + blocks, title)


def html_blocks(markup: str) -> list[Block]:
    return _page_blocks(LexborHTMLParser(markup))


def _page_blocks(page: LexborHTMLParser) -> list[Block]:
    return _Flow().read(page.body) if page.body else []


@dataclass
class _Flow:
    """Gathers inline text until a block element ends it."""

    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)

    def read(self, parent: LexborNode) -> list[Block]:
        # A stack, since unclosed tags can nest deeper than Python's calls. None ends a block.
        pending: list[LexborNode | None] = [None, *_children(parent)[::-1]]
        while pending:
            node = pending.pop()
            if node is None:
                self._end_block()
            else:
                pending += self._enter(node)
        return self.blocks

    def _enter(self, node: LexborNode) -> list[LexborNode | None]:
        if node.tag == "-text":
            self.pieces.append(re.sub(r"\s+", " ", node.text_content or ""))
            return []
        if not _is_shown(node):
            return []
        if node.tag == "br":
            self.pieces.append("\n")
        if node.tag == "a" and (target := node.attributes.get("href")) and not target.startswith("#"):
            self.links.append(one_line(target))
        if not _BLOCK_TAG.fullmatch(node.tag or ""):
            return [*_children(node)[::-1]]
        self._end_block()
        whole = _whole_element(node)
        self.blocks += whole or []
        return [None, *_children(node)[::-1]] if whole is None else []

    def _end_block(self) -> None:
        text = "".join(self.pieces)
        links = tuple(dict.fromkeys(link for link in self.links if link not in text))
        for part in filter(str.strip, re.split(r"\n\s*\n", text)):
            self.blocks.append(Block(tidy_lines(part), links=links))
        self.pieces, self.links = [], []


def _children(node: LexborNode) -> list[LexborNode]:
    return list(node.iter(include_text=True))


def _is_shown(node: LexborNode) -> bool:
    if not node.is_element_node or node.tag in UNSEEN:
        return False
    return "hidden" not in node.attributes and not _HIDDEN.search(node.attributes.get("style") or "")


def _whole_element(node: LexborNode) -> list[Block] | None:
    """The blocks of an element that is more than a container."""
    if node.tag in HEADINGS:
        return [Block(_text(node).rstrip("¶ "), Role.HEADING, level=HEADINGS[node.tag])]
    if node.tag == "pre":
        return [Block(printable(node.text()).strip("\n"), Role.CODE)]
    if _is_furniture(node):
        return [replace(block, role=Role.FURNITURE, cells=()) for block in _Flow().read(node)]
    if node.tag == "table" and not _is_layout(node):
        return _table(node)
    return None


def _is_furniture(node: LexborNode) -> bool:
    attributes = node.attributes
    if node.tag in FURNITURE or attributes.get("role") == "navigation" or attributes.get("type") == "cite":
        return True
    return bool(_MAIL_FURNITURE.search(attributes.get("class") or ""))


def _text(node: LexborNode) -> str:
    return one_line(" ".join(block.text for block in _Flow().read(node)))


def _is_layout(table: LexborNode) -> bool:
    holds_structure = table.css_first("td table, td h1, td h2, td h3, td pre") is not None
    is_single = len(table.css("tr")) < 2 or len(table.css("td, th")) == len(table.css("tr"))
    return holds_structure or is_single or table.attributes.get("role") == "presentation"


def _table(table: LexborNode) -> list[Block]:
    rows = [row for row in table.css("tr") if _is_shown(row)]
    grid: list[dict[int, str]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in filter(_is_shown, row.iter()):
            while column in grid[index]:
                column += 1
            text, width = _text(cell), _span(cell, "colspan")
            repeats = width if index < 2 or cell.tag == "th" else 1
            for covered in grid[index : index + _span(cell, "rowspan")]:
                covered.update({column + step: text if step < repeats else "" for step in range(width)})
            column += width
    cells = [[row.get(column, "") for column in range(max(row, default=0) + 1)] for row in grid]
    has_header = bool(rows) and rows[0].css_first("td") is None and any(cells[0])
    captions = [Block(_text(caption)) for caption in table.css("caption")]
    return captions + table_blocks(cells, has_header)


def _span(cell: LexborNode, name: str) -> int:
    value = cell.attributes.get(name) or ""
    return min(max(int(value), 1), WIDEST_SPAN) if value.isdecimal() else 1
