"""The lines of a page, with their place and type, in reading order."""

import ctypes
import math
import re
import statistics
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

# PDFium puts this for a hyphen at the end of a line, and no line break after it.
LINE_END_HYPHEN = "\x02"
# In multiples of the type's size. Justified text is seldom spaced wider.
WIDE_GAP = 1.3
LEAST_LINES_OF_A_COLUMN = 3
LEAST_WORDS_OF_A_COLUMN = 4
_WORD = re.compile(r"[^\s\x02]+\x02?")
_LINE = re.compile(r"[^\r\n\x02]+\x02?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "-"})


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float  # grows down the page
    size: float
    is_bold: bool


@dataclass(frozen=True, eq=False)
class Line:
    words: tuple[Word, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def size(self) -> float:
        return statistics.median_high(word.size for word in self.words)

    @cached_property
    def baseline(self) -> float:
        return statistics.median_high(word.baseline for word in self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @cached_property
    def parts(self) -> list["Line"]:
        """Split at the wide gaps."""
        gaps = [after.left - before.right for before, after in pairwise(self.words)]
        cuts = [number for number, gap in enumerate(gaps, start=1) if gap > WIDE_GAP * self.size]
        return [Line(self.words[start:end]) for start, end in pairwise([0, *cuts, len(self.words)])]


def page_lines(page: pypdfium2.PdfPage) -> list[Line]:
    with closing(page.get_textpage()) as characters:
        # One by one, since the page's text as a whole does not always keep the characters' positions.
        codes = (raw.FPDFText_GetUnicode(characters.raw, index) for index in range(characters.count_chars()))
        text = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
        lines = []
        for line in _LINE.finditer(text):
            if words := tuple(_word(characters, found) for found in _WORD.finditer(text, *line.span())):
                lines.append(Line(words))
    return _with_columns_apart(_with_baselines_joined(lines))


def _word(characters: pypdfium2.PdfTextPage, found: re.Match[str]) -> Word:
    """Measured along its own direction, so that rotated text reads like any other."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(characters.raw, found.start(), matrix)
    raw.FPDFText_GetCharOrigin(characters.raw, found.start(), x, y)
    scale = math.hypot(matrix.a, matrix.b) or 1
    cosine, sine = matrix.a / scale, matrix.b / scale
    left, bottom, right, top = characters.get_charbox(found.end() - 1, loose=True)
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters.raw, found.start(), font, len(font), None)
    return Word(
        text=found[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES),
        left=x.value * cosine + y.value * sine,
        right=max(left * cosine, right * cosine) + max(bottom * sine, top * sine),
        baseline=x.value * sine - y.value * cosine,
        size=round(raw.FPDFText_GetFontSize(characters.raw, found.start()) * scale, 1) or 1,
        is_bold=re.search(rb"bold|black|medi|cmbx", font.value, re.IGNORECASE) is not None,
    )


def _with_baselines_joined(lines: list[Line]) -> list[Line]:
    """PDFium breaks a line after a superscript, and between some cells."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and abs(line.baseline - last.baseline) < 0.5 * last.size and line.left > last.right - 1:
            joined[-1] = Line(last.words + line.words)
        else:
            joined.append(line)
    return joined


def _with_columns_apart(lines: list[Line]) -> list[Line]:
    """Most files are drawn column by column. Some are drawn row by row, across columns of prose."""
    ordered: list[Line] = []
    for columns, grouped in groupby(lines, key=_columns_of_prose):
        run = list(grouped)
        if columns > 1 and len(run) >= LEAST_LINES_OF_A_COLUMN and _runs_on(run):
            run = [line.parts[column] for column in range(columns) for line in run]
        ordered += run
    return ordered


def _columns_of_prose(line: Line) -> int:
    is_prose = all(
        sum(word.text[0].isalpha() for word in part.words) > len(part.words) / 2 for part in line.parts
    )
    return len(line.parts) if is_prose else 1


def _runs_on(lines: list[Line]) -> bool:
    """Unlike the columns of a table, each is wide and holds sentences."""
    columns = list(zip(*(line.parts for line in lines), strict=True))
    is_wide = all(
        statistics.median(len(part.words) for part in each) >= LEAST_WORDS_OF_A_COLUMN for each in columns
    )
    return is_wide and all(
        any(part.text.endswith(".") or part.text[0].islower() for part in each) for each in columns
    )
