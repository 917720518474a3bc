"""The lines of a PDF page, with their place and type."""

import ctypes
import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# PDFium writes this for a hyphen that ends a line, and leaves out the line break.
HYPHEN = "\ufffe"
_LINE = re.compile(f"[^\\s{HYPHEN}][^\r\n{HYPHEN}]*{HYPHEN}?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx", re.IGNORECASE)
_WORD = re.compile(r"\S+")
CELL_GAP = 1.5  # in multiples of the type size


@dataclass
class Line:
    """Coordinates follow the text's own direction, and `y` grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    gaps: int  # spaces wide enough to part two cells
    turns: int  # quarter turns of its direction
    halves: "tuple[Line, Line] | None" = None  # either side of its only gap


def page_lines(page: pdfium.PdfPage) -> list[Line]:
    textpage = page.get_textpage()
    characters = _Characters(textpage)
    lines: list[Line] = []
    for match in _LINE.finditer(characters.text):
        line = characters.line(match.start(), match[0].rstrip())
        if lines and _continues(lines[-1], line):
            _extend(lines[-1], line)
        else:
            lines.append(line)
    textpage.close()
    return lines


def _continues(line: Line, rest: Line) -> bool:
    """PDFium breaks a line at a raised letter, and sometimes between cells."""
    size = max(line.size, rest.size)
    return line.turns == rest.turns and abs(line.y - rest.y) < size * 0.6 and rest.left > line.right - size


def _extend(line: Line, rest: Line) -> None:
    gap = rest.left - line.right
    is_only_gap = gap > line.size * CELL_GAP and not line.gaps and not rest.gaps
    line.halves = (replace(line), rest) if is_only_gap else None
    if len(rest.text) > len(line.text):
        line.size, line.y = rest.size, rest.y
    line.text += (" " if gap > line.size * 0.12 else "") + rest.text
    line.gaps += rest.gaps + (gap > line.size * CELL_GAP)
    line.is_bold = line.is_bold and rest.is_bold
    line.right = rest.right


class _Characters:
    def __init__(self, textpage: pdfium.PdfTextPage) -> None:
        self.handle = textpage.raw
        self.box = raw.FS_RECTF()
        self.matrix = raw.FS_MATRIX()
        self.font = ctypes.create_string_buffer(128)
        self.text = textpage.get_text_range()
        count = textpage.count_chars()
        if len(self.text) != count:  # then its offsets do not index the boxes
            codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(HYPHEN if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)

    def line(self, start: int, text: str) -> Line:
        words = [(start + word.start(), start + word.end() - 1) for word in _WORD.finditer(text)]
        first, middle, last = start, words[len(words) // 2][0], words[-1][1]
        raw.FPDFText_GetMatrix(self.handle, middle, self.matrix)
        turns = round(math.atan2(self.matrix.b, self.matrix.a) / (math.pi / 2)) % 4
        size = raw.FPDFText_GetFontSize(self.handle, middle) * math.hypot(self.matrix.c, self.matrix.d)
        size = max(round(abs(size), 1), 1)
        left, right = self._place(first, turns)[0], self._place(last, turns)[1]
        # Measuring every space is slow, and a line this dense has no room for a wide one.
        is_dense = right - left < len(text) * size * 0.47
        gaps = [] if is_dense else self._wide_gaps(words, turns, size)
        is_bold = all(self._is_bold(index) for index in (middle, first, words[-1][0]))
        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        line = Line(paired, left, right, self._place(middle, turns)[2], size, is_bold, len(gaps), turns)
        if len(gaps) == 1:
            cut = gaps[0] - start
            line.halves = self.line(start, text[:cut].rstrip()), self.line(gaps[0], text[cut:])
        return line

    def _place(self, index: int, turns: int) -> tuple[float, float, float]:
        """A character's left, right and foot."""
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        if turns == 0:
            return box.left, box.right, -box.bottom
        if turns == 1:
            return box.bottom, box.top, box.right
        if turns == 2:
            return -box.right, -box.left, box.top
        return -box.top, -box.bottom, -box.left

    def _wide_gaps(self, words: list[tuple[int, int]], turns: int, size: float) -> list[int]:
        """The index of the character after each."""
        return [
            start
            for (_, end), (start, _) in pairwise(words)
            if self._place(start, turns)[0] - self._place(end, turns)[1] > size * CELL_GAP
        ]

    def _is_bold(self, index: int) -> bool:
        self.font.value = b""
        raw.FPDFText_GetFontInfo(self.handle, index, self.font, len(self.font), None)
        return bool(_BOLD_FONT.search(self.font.value))
