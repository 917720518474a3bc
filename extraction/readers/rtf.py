"""Rich Text, with its headings, tables, footnotes and text boxes, and tracked changes as if accepted.

The libraries for it drop notes and tables, and keep deleted and hidden text.
"""

import codecs
import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from .blocks import Block, Reading, Role
from .lines import paragraph_blocks, squeezed
from .tables import grid_blocks

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)


@dataclass
class _Story:
    """A run of paragraphs and tables: the body, or the notes."""

    blocks: list[Block] = field(default_factory=list)
    text: str = ""
    cells: list[str] = field(default_factory=list)
    edges: list[int] = field(default_factory=list)  # the right edge of each cell of the row
    rows: list[list[tuple[str, int]]] = field(default_factory=list)

    def take_text(self) -> str:
        text, self.text = self.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), ""
        return text

    def end_paragraph(self, level: int | None = None) -> None:
        self.end_table()
        text = self.take_text()
        is_heading = level and text.strip()
        self.blocks += (
            [Block(squeezed(text), Role.HEADING, level=level or 1)] if is_heading else paragraph_blocks(text)
        )

    def end_row(self) -> None:
        edges = self.edges if len(self.edges) >= len(self.cells) else range(len(self.cells))
        self.rows.append(list(zip(self.cells, edges, strict=False)))
        self.cells = []

    def end_table(self) -> None:
        """Only the cells' edges tell which columns each spans."""
        if not self.rows:
            return
        edges = sorted({edge for row in self.rows for _, edge in row})
        cells = []
        for number, row in enumerate(self.rows):
            ends = [edges.index(edge) + 1 for _, edge in row]
            for (text, _), start, end in zip(row, [0, *ends], ends, strict=False):
                cells.append(GridCell(number, start, text, col_span=max(1, end - start)))
        self.blocks += grid_blocks(Grid(tuple(cells)))
        self.rows = []


@dataclass
class _Group:
    """What holds until the closing brace."""

    story: _Story
    encoding: str = "cp1252"
    table: str | None = None  # "fonttbl" or "stylesheet"
    is_skipped: bool = False
    is_struck: bool = False
    is_in_cell: bool = False
    level: int | None = None
    stand_ins: int = 1  # the characters that follow each Unicode one, for older programs


def read(content: bytes, password: str | None) -> Reading:
    if not content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        raise UnreadableError("It is not an RTF file.")
    return Reading(_Parser().blocks(content[content.index(b"{") :]))


class _Parser:
    def __init__(self) -> None:
        self._body, self._notes = _Story(), _Story()
        self._groups = [_Group(self._body)]
        self._bytes = b""  # a character may take several
        self._to_skip = self._entry = 0
        self._is_optional = False
        self._encoding = "cp1252"
        self._fonts: dict[int, str] = {}
        self._levels: dict[int, int] = {}

    def blocks(self, content: bytes) -> list[Block]:
        position = 0
        while token := _TOKEN.search(content, position):
            position = token.end() + (abs(int(token["number"] or 0)) if token["word"] == b"bin" else 0)
            self._take(token)
            if len(self._groups) == 1:
                self._body.end_paragraph()
                return self._body.blocks + self._notes.blocks
        raise UnreadableError("It is damaged: it ends before its last brace.")

    def _take(self, token: re.Match[bytes]) -> None:
        if token["hex"] or token["text"]:
            raw = token["text"] or bytes.fromhex(token["hex"].decode())
            self._bytes += raw[self._to_skip :]
            self._to_skip = max(0, self._to_skip - len(raw))
            return
        self._write(self._bytes.decode(self._groups[-1].encoding, "replace"))
        self._bytes, self._to_skip = b"", 0
        if token["brace"] == b"{":
            self._groups.append(replace(self._groups[-1]))
        elif token["brace"]:
            if (closed := self._groups.pop()).story is not self._groups[-1].story:
                closed.story.end_paragraph()
        elif not self._groups[-1].is_skipped:
            word = (token["word"] or token["symbol"]).decode("latin-1")
            self._control(word, int(token["number"] or 1))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.table == "stylesheet" and (
            name := re.fullmatch(r"title;|heading (\d);", text.lower().strip())
        ):
            self._levels[self._entry] = int(name[1] or 1)
        elif not (group.is_skipped or group.is_struck or group.table):
            group.story.text += text

    def _control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        is_unknown, self._is_optional = self._is_optional and word not in WORDS["shown"], word == "*"
        if is_unknown or word in WORDS["not_shown"]:
            group.is_skipped = True
        elif word in WORDS["characters"]:
            self._write(WORDS["characters"][word])
        elif word == "u":
            self._write(chr(number % 65536))
            self._to_skip = group.stand_ins
        elif word in ("fonttbl", "stylesheet"):
            group.table = word
        elif word in ("footnote", "shptxt"):
            group.story, group.is_in_cell, group.level = self._notes, False, None
        elif group.table:
            self._define(word, number)
        else:
            self._format(word, number, group)
            self._divide(word, number, group)

    def _define(self, word: str, number: int) -> None:
        if word == {"fonttbl": "f", "stylesheet": "s"}[self._groups[-1].table or ""]:
            self._entry = number
        elif word == "fcharset" and str(number) in WORDS["charsets"]:
            self._fonts[self._entry] = WORDS["charsets"][str(number)]

    def _format(self, word: str, number: int, group: _Group) -> None:
        match word:
            case "ansicpg":
                group.encoding = self._encoding = _code_page(number)
            case "f":
                group.encoding = self._fonts.get(number, self._encoding)
            case "uc":
                group.stand_ins = max(number, 0)
            case "deleted" | "v" | "plain":
                group.is_struck = word != "plain" and number != 0
            case "pard" | "intbl":
                group.is_in_cell = word == "intbl"
                group.level = None
            case "s":
                group.level = self._levels.get(number)

    def _divide(self, word: str, number: int, group: _Group) -> None:
        story = group.story
        match word:
            case "par" | "sect" | "\n" | "\r" if group.is_in_cell:
                story.text += " "
            case "par" | "sect" | "\n" | "\r":
                story.end_paragraph(group.level)
            case "cell":
                story.cells.append(story.take_text())
            case "trowd":
                story.edges = []
            case "cellx":
                story.edges.append(number)
            case "row":
                story.end_row()


def _code_page(number: int) -> str:
    try:
        return codecs.lookup({0: "cp1252", 10000: "mac_roman"}.get(number, f"cp{number}")).name
    except LookupError:
        raise UnreadableError(f"Its code page, {number}, is not known. Save it as DOCX.") from None
