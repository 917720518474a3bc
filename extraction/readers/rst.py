"""reStructuredText, read by its indentation. No directive is run, so none can open a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from .blocks import Block, Reading, Role
from .cleaning import printable, unwrapped
from .decoding import decode
from .fields import header_fields, stated_title
from .rst_inline import plain
from .tables import table_blocks
from .text import LIST_MARK, UNDERLINE

CODE_DIRECTIVES = frozenset({"code", "code-block", "sourcecode", "math", "productionlist", "raw", "doctest"})
_DIRECTIVE = re.compile(r"\.\. (?:\|[^|]+\| )?([\w:-]+) ?::(?: +(.*)|$)")
_FOOTNOTE = re.compile(r"\.\. (\[[^\]]+\])(.*)")
_TARGET = re.compile(r"^ *\.\. _`?([^:`\n]+)`?:\s+(\w+://\S+)", re.MULTILINE)
_OPTION = re.compile(r":[\w-]+:( |$)")
_GRID_BORDER = re.compile(r"\+[-=+]+\+$")
_SIMPLE_BORDER = re.compile(r"=+( +=+)+$")


def read_rst(content: bytes) -> Reading:
    text = printable(decode(content))
    targets = {name.casefold(): address for name, address in _TARGET.findall(text)}
    lines = [line.expandtabs().rstrip() for line in text.splitlines()]
    blocks = _Parser(lines, targets).parse()
    return Reading(blocks, stated_title(blocks))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@dataclass
class _Parser:
    """Each step reads from the line at `start`, and returns the index of the next line to read."""

    lines: list[str]
    targets: dict[str, str]
    blocks: list[Block] = field(default_factory=list)
    heading_styles: list[str] = field(default_factory=list)

    def parse(self) -> list[Block]:
        index = 0
        while index < len(self.lines):
            index = self._step(index) if self.lines[index] else index + 1
        return self.blocks

    def _step(self, start: int) -> int:
        line = self.lines[start].lstrip()
        if line == ".." or line.startswith((".. ", "__ ")):
            return self._explicit(start)
        if _GRID_BORDER.match(line) or _SIMPLE_BORDER.match(line):
            return self._table(start)
        if line.startswith(">>>"):
            return self._code(start, self._run_end(start))
        return self._heading(start) or self._fields(start) or self._paragraph(start)

    def _line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def _run_end(self, index: int) -> int:
        while self._line(index):
            index += 1
        return index

    def _indented_end(self, index: int, indent: int) -> int:
        while index < len(self.lines) and (not self.lines[index] or _indent(self.lines[index]) > indent):
            index += 1
        return index

    def _add(self, text: str, role: Role = Role.PARAGRAPH, level: int = 1) -> None:
        text, links = plain(text, self.targets)
        self.blocks.append(Block(text.strip(), role, level=level, links=links))

    def _code(self, start: int, end: int) -> int:
        lines = self.lines[start:end]
        margin = min((_indent(line) for line in lines if line), default=0)
        self.blocks.append(Block("\n".join(line[margin:] for line in lines).strip("\n"), Role.CODE))
        return end

    def _heading(self, start: int) -> int | None:
        has_overline = bool(UNDERLINE.match(self.lines[start]))
        title = start + has_overline
        if not self._line(title) or not UNDERLINE.match(self._line(title + 1)):
            return title if has_overline else None
        style = self.lines[title + 1][0] * (1 + has_overline)
        if style not in self.heading_styles:
            self.heading_styles.append(style)
        self._add(self.lines[title], Role.HEADING, self.heading_styles.index(style) + 1)
        return title + 2

    def _fields(self, start: int) -> int | None:
        if self.blocks and not _OPTION.match(self.lines[start]):
            return None
        end = self._run_end(start)
        fields = header_fields(self.lines[start:end])
        for block in fields:
            self._add(block.text, Role.FIELD)
        return end if fields else None

    def _paragraph(self, start: int) -> int:
        first = self.lines[start]
        if first.lstrip().startswith("| "):
            self._add(first.lstrip(" |"))
            return start + 1
        mark = LIST_MARK.match(first)
        margin = mark.end() if mark else _indent(first)
        end = start + 1
        while self._line(end) and _indent(self.lines[end]) == margin:
            end += 1
        opening = first[margin:] if mark and mark["number"] in (None, "#.") else first
        text = unwrapped([opening, *self.lines[start + 1 : end]])
        if not text.endswith("::"):
            self._add(text)
            return end
        self._add(text[:-2] if text == "::" or text.endswith(" ::") else text[:-1])
        return self._code(end, self._indented_end(end, margin))

    def _explicit(self, start: int) -> int:
        line = self.lines[start].lstrip()
        end = self._indented_end(start + 1, _indent(self.lines[start]))
        opening_end = min(end, self._run_end(start))
        if footnote := _FOOTNOTE.match(line):
            self._add(unwrapped([footnote[1] + footnote[2], *self.lines[start + 1 : opening_end]]))
            return opening_end
        directive = _DIRECTIVE.match(line)
        if not directive:  # a comment or a link's target
            self.blocks.append(Block(unwrapped(self.lines[start:end]).lstrip(". "), Role.FURNITURE))
            return end
        body = start + 1
        while body < end and _OPTION.match(self.lines[body].lstrip()):
            body += 1
        if directive[1] in CODE_DIRECTIVES:
            return self._code(body, end)
        if not directive[2]:
            return body
        self._add(unwrapped([directive[2], *self.lines[body:opening_end]]))
        return opening_end

    def _table(self, start: int) -> int:
        if self.lines[start].lstrip().startswith("+"):
            end = self._run_end(start)
            rows = _grid_rows(self.lines[start:end])
            has_header = any("+=" in line for line in self.lines[start:end])
        else:
            end = self._simple_table_end(start)
            rows = _simple_rows(self.lines[start:end])
            has_header = self.lines[start:end].count(self.lines[start]) > 2
        grid = [[plain(unwrapped(cell), self.targets)[0] for cell in row] for row in rows]
        self.blocks += table_blocks(grid, has_header)
        return end

    def _simple_table_end(self, start: int) -> int:
        for index in range(start + 1, len(self.lines)):
            if _SIMPLE_BORDER.match(self.lines[index].lstrip()) and not self._line(index + 1):
                return index + 1
        return self._run_end(start)


def _grid_rows(lines: list[str]) -> Iterator[list[list[str]]]:
    """Each row, as the lines of each of its cells."""
    row: list[list[str]] = []
    for line in [*lines, "+-+"]:
        if _GRID_BORDER.match(line.strip()):
            yield row
            row = []
            continue
        for column, text in enumerate(re.split(r"(?<!\S)\||\|(?!\S)", line.strip().strip("|"))):
            if column == len(row):
                row.append([])
            row[column].append(text)


def _simple_rows(lines: list[str]) -> list[list[list[str]]]:
    starts = [column.start() for column in re.finditer("=+", lines[0])]
    rows: list[list[list[str]]] = []
    for line in lines:
        if not line.strip("=- "):
            continue
        cells = [line[left:right] for left, right in pairwise([0, *starts[1:], None])]
        if cells[0].strip() or not rows:
            rows.append([[] for _ in cells])
        for cell, text in zip(rows[-1], cells, strict=True):
            cell.append(text)
    return rows
