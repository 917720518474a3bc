"""The lines of a page, with their place and type, in reading order."""

import ctypes
import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

from .calls import address, character_box

# PDFium puts this for a hyphen at the end of a line, and no line break after it.
LINE_END_HYPHEN = "\x02"
# In multiples of the type's size. Justified text is seldom spaced wider.
WIDE_GAP = 1.3
LEAST_LINES_OF_A_COLUMN = 3
LEAST_WORDS_OF_A_COLUMN = 4
_WORD = re.compile(r"[^\s\x02]+\x02?")
_LINE = re.compile(r"[^\r\n\x02]+\x02?")
_UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_UNSPACED_BREAK = re.compile(f"\n(?<={_UNSPACED}\n)(?={_UNSPACED})")
_BOLD = re.compile(rb"bold|black|medi|cmbx", re.IGNORECASE)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "-"})


@dataclass(slots=True, eq=False)
class Word:
    text: str
    left: float
    right: float
    baseline: float  # grows down the page
    size: float
    is_bold: bool
    turns: int = 0  # quarter turns of its direction, against the clock


class Line:
    def __init__(self, words: tuple[Word, ...]) -> None:
        self.words = words
        self.text = " ".join([word.text for word in words])
        self.left, self.right = words[0].left, words[-1].right
        self.size = sorted([word.size for word in words])[len(words) // 2]
        self.baseline = sorted([word.baseline for word in words])[len(words) // 2]

    @property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @cached_property
    def parts(self) -> list["Line"]:
        """Split at the wide gaps."""
        pairs, wide = enumerate(pairwise(self.words), start=1), WIDE_GAP * self.size
        cuts = [number for number, (before, after) in pairs if after.left - before.right > wide]
        if not cuts:
            return [self]
        return [Line(self.words[start:end]) for start, end in pairwise([0, *cuts, len(self.words)])]


def page_lines(textpage: pypdfium2.PdfTextPage) -> list[Line]:
    text, characters = _text_of(textpage), _Characters(textpage)
    found = (list(_WORD.finditer(text, *line.span())) for line in _LINE.finditer(text))
    lines = [characters.line(words) for words in found if words]
    return _with_columns_apart(_with_baselines_joined(lines))


def run_together(lines: Iterable[str]) -> str:
    """Chinese and Japanese have no spaces, and so none where a line wraps."""
    return _UNSPACED_BREAK.sub("", "\n".join(lines)).replace("\n", " ")


def _text_of(textpage: pypdfium2.PdfTextPage) -> str:
    """With each character at its own index, which the page's text as a whole does not always keep."""
    text, count = textpage.get_text_range(), textpage.count_chars()
    if len(text) == count:
        return text.replace("\ufffe", LINE_END_HYPHEN).replace("\x00", " ")
    codes = (raw.FPDFText_GetUnicode(textpage.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)


class _Characters:
    """Calls into PDFium take most of the time, so the type is looked up only where it may have changed."""

    def __init__(self, textpage: pypdfium2.PdfTextPage) -> None:
        self._page = textpage.raw
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(128)

    def line(self, found: list[re.Match[str]]) -> Line:
        words: list[Word] = []
        page, box, box_address = address(self._page), self._box, ctypes.addressof(self._box)
        last, height, final = None, 0.0, found[-1]
        for each in found:
            start, end = each.span()
            text = each[0] if each[0].isascii() else _plain(each[0])
            character_box(page, start, box_address)
            left, top = box.left, box.top
            if (
                last
                and top == height
                and left - last.right < last.size
                and each is not final
                and not last.turns
            ):
                character_box(page, end - 1, box_address)
                last = Word(text, left, box.right, last.baseline, last.size, last.is_bold)
            else:
                last, height = self._word(text, start, end), top
            words.append(last)
        return Line(tuple(words))

    def _word(self, text: str, start: int, end: int) -> Word:
        """Measured along its own direction, so that rotated text reads like any other."""
        matrix, box = self._matrix, self._box
        raw.FPDFText_GetMatrix(self._page, start, matrix)
        raw.FPDFText_GetCharOrigin(self._page, start, self._x, self._y)
        raw.FPDFText_GetLooseCharBox(self._page, end - 1, box)
        raw.FPDFText_GetFontInfo(self._page, start, self._font, len(self._font), None)
        scale = math.hypot(matrix.a, matrix.b) or 1
        cosine, sine, x, y = matrix.a / scale, matrix.b / scale, self._x.value, self._y.value
        return Word(
            text,
            left=x * cosine + y * sine,
            right=max(box.left * cosine, box.right * cosine) + max(box.bottom * sine, box.top * sine),
            baseline=x * sine - y * cosine,
            size=round(raw.FPDFText_GetFontSize(self._page, start) * scale, 1) or 1,
            is_bold=_BOLD.search(self._font.value) is not None,
            turns=round(math.atan2(sine, cosine) / (math.pi / 2)) % 4,
        )


def _plain(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)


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
    is_prose = len(line.parts) > 1 and all(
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
