"""Rich Text, with its headings, tables, footnotes and text boxes, and tracked changes as if accepted.

The libraries for it drop notes and tables, and keep deleted and hidden text.
"""

import codecs
import re
import tomllib
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

from ...core.errors import UnreadableError
from ...core.tables import Grid, GridCell
from . import rtf_fields
from .blocks import Block, Reading, Role
from .lines import paragraph_blocks, squeezed
from .runs import Run, in_font, look_of, private_in_font, text_of_runs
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
    runs: list[Run] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    edges: list[int] = field(default_factory=list)  # the right edge of each cell of the row
    rows: list[list[tuple[str, int]]] = field(default_factory=list)

    def take_text(self) -> str:
        text, self.runs = text_of_runs(self.runs), []
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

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
        """Turn the rows so far into a table. Only the cells' edges tell which columns each spans."""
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
    font: str | None = None  # its name
    hidden_by: frozenset[str] = frozenset()  # the control words that hide its text, or strike it out
    rise: int = 0
    is_label: bool = False  # the number or the bullet of a list's item
    is_in_cell: bool = False
    level: int | None = None
    stand_ins: int = 1  # the characters that follow each Unicode one, for older programs


def read(content: bytes, password: str | None) -> Reading:
    if not content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        raise UnreadableError("It is not an RTF file.")
    return Reading(_Parser().blocks(content[content.index(b"{") :]))


def as_html(content: bytes) -> str:
    """The text of an Outlook message: the HTML that the RTF wraps, or else its paragraphs."""
    if b"\\fromhtml" in content[:200]:
        return _Unwrapper().html(content)
    return "".join(f"<p>{escape(block.text)}</p>" for block in _Parser().blocks(content))


class _Parser:
    def __init__(self) -> None:
        self._body, self._notes = _Story(), _Story()
        self._groups = [_Group(self._body)]
        self._bytes = b""  # a character may take several
        self._to_skip = self._entry = 0
        self._is_optional = False
        self._symbol = ""  # what the field being read shows, if it is a symbol
        self._encoding = "cp1252"
        self._fonts: dict[int, str] = {}
        self._font_names: dict[int, str] = {}
        self._levels: dict[int, int] = {}

    def blocks(self, content: bytes) -> list[Block]:
        position = 0
        while token := _TOKEN.search(content, position):
            position = token.end() + (abs(int(token["number"] or 0)) if token["word"] == b"bin" else 0)
            self._take(token)
            if token["word"] in (b"formfield", b"fldinst", b"moMath"):
                self._look_into(token["word"], content, position)
            if len(self._groups) == 1:
                self._body.end_paragraph()
                return self._body.blocks + self._notes.blocks
        raise UnreadableError("It is damaged: it ends before its last brace.")

    def _look_into(self, word: bytes, content: bytes, start: int) -> None:
        """Take the symbol, form value or equation from a group that is otherwise passed over."""
        group = self._groups[-1]
        if word == b"fldinst":
            self._symbol = rtf_fields.symbol(content, start)
        elif not group.hidden_by:
            shown = rtf_fields.filled if word == b"formfield" else rtf_fields.equation
            group.story.runs.append(Run(shown(content, start)))

    def _take(self, token: re.Match[bytes]) -> None:
        if token["hex"] or token["text"]:
            raw = token["text"] or bytes.fromhex(token["hex"].decode())
            self._bytes += raw[self._to_skip :]
            self._to_skip = max(0, self._to_skip - len(raw))
            return
        self._write(self._decoded(self._groups[-1]))
        self._bytes, self._to_skip = b"", 0
        if token["brace"] == b"{":
            self._groups.append(replace(self._groups[-1]))
        elif token["brace"]:
            if (closed := self._groups.pop()).story is not self._groups[-1].story:
                closed.story.end_paragraph()
        elif not self._groups[-1].is_skipped:
            word = (token["word"] or token["symbol"]).decode("latin-1")
            self._control(word, int(token["number"] or 1))

    def _decoded(self, group: _Group) -> str:
        codes = self._bytes.decode("latin-1")
        symbols = codes if group.table else in_font(codes, group.font)
        return symbols if symbols != codes else self._bytes.decode(group.encoding, "replace")

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.table == "stylesheet" and (
            name := re.fullmatch(r"title;|heading (\d);", text.lower().strip())
        ):
            self._levels[self._entry] = int(name[1] or 1)
        elif group.table == "fonttbl" and not group.is_skipped and text.strip("; "):
            self._font_names[self._entry] = text.strip("; ")
        elif not (group.is_skipped or group.table or group.hidden_by & {"deleted", "v"}):
            text = "•" if group.is_label and text in ("·", "o", "§") else text
            group.story.runs.append(Run(text, look_of(bool(group.hidden_by), group.rise)))

    def _control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        is_unknown, self._is_optional = self._is_optional and word not in WORDS["shown"], word == "*"
        if is_unknown or word in WORDS["not_shown"]:
            group.is_skipped = True
        elif word in WORDS["characters"]:
            self._write(WORDS["characters"][word])
        elif word == "u":
            self._write(private_in_font(chr(number % 65536), group.font))
            self._to_skip = group.stand_ins
        elif word in ("fonttbl", "stylesheet"):
            group.table = word
        elif word in ("footnote", "shptxt"):
            group.story, group.is_in_cell, group.level, group.rise = self._notes, False, None, 0
        elif word == "fldrslt" and self._symbol:
            self._write(self._symbol)
            group.is_skipped, self._symbol = True, ""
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
                group.font = self._font_names.get(number)
            case "listtext" | "pntext":
                group.is_label = True
            case "uc":
                group.stand_ins = max(number, 0)
            case "deleted" | "v" | "strike" | "striked":
                group.hidden_by = group.hidden_by | {word} if number else group.hidden_by - {word}
            case "super" | "sub" | "nosupersub" | "up":
                group.rise = {"super": 1, "up": 1, "sub": -1}.get(word, 0) * number
            case "plain":
                group.hidden_by, group.rise, group.font = frozenset(), 0, None
            case "pard" | "intbl":
                group.is_in_cell = word == "intbl"
                group.level = None
            case "s":
                group.level = self._levels.get(number)

    def _divide(self, word: str, number: int, group: _Group) -> None:
        story = group.story
        match word:
            case "par" | "sect" | "\n" | "\r" if group.is_in_cell:
                story.runs.append(Run(" "))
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


class _Unwrapper(_Parser):
    """Takes HTML out of RTF: its tags stand in groups of their own, and what only RTF needs is marked."""

    def html(self, content: bytes) -> str:
        self._pieces: list[str] = []
        self.blocks(content)
        return "".join(self._pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if not (group.is_skipped or group.table or "htmlrtf" in group.hidden_by):
            self._pieces.append(text)

    def _control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        if word in ("htmlrtf", "htmltag"):
            group.hidden_by = frozenset({word} if number else ())
            self._is_optional = False
        elif word == "par":
            self._write("\n")
        elif word != "plain":
            super()._control(word, number)


def _code_page(number: int) -> str:
    try:
        return codecs.lookup({0: "cp1252", 10000: "mac_roman"}.get(number, f"cp{number}")).name
    except LookupError:
        raise UnreadableError(f"Its code page, {number}, is not known. Save it as DOCX.") from None
