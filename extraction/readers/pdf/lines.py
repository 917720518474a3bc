"""The lines of a page, with their place and type, in reading order."""

import ctypes
import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

from ...language.marks import RAISED_DIGITS, lowered, raised
from ..runs import in_font
from .calls import address, character_box, character_matrix, character_origin, font_name, font_size

# PDFium puts this for a hyphen at the end of a line, and no line break after it.
LINE_END_HYPHEN = "\x02"
# In multiples of the type's size. Justified text is seldom spaced wider.
WIDE_GAP = 1.3
LEAST_RISE = 0.18
TOUCHING = 0.15
LEAST_LINES_OF_A_COLUMN = 3
LEAST_WORDS_OF_A_COLUMN = 4
_WORD = re.compile(r"[^\s\x02]+\x02?")
_DIGIT = re.compile(r"\d")
_RAISED_DIGIT = re.compile(f"[{RAISED_DIGITS}]")
_INNER_DIGIT = re.compile(r"[0-9][^\s0-9]+(?!\S)")  # the last of a word that goes on after it
_LONE_LETTER = re.compile(r" (?<=[A-Za-z] )[b-zI] [A-Za-z]")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_LINE = re.compile(r"[^\r\n\x02]+\x02?")
_UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_UNSPACED_BREAK = re.compile(f"\n(?<={_UNSPACED}\n)(?={_UNSPACED})")
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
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
    start: int = -1  # the index of its first character in the page's text, if it is there
    follows_struck: bool = False  # the line above it is struck out, and so is gone


class Line:
    def __init__(self, words: tuple[Word, ...]) -> None:
        self.words = words
        self.text = " ".join([word.text for word in words])
        self.left, self.right = words[0].left, words[-1].right
        self.size = sorted([word.size for word in words])[len(words) // 2]
        self.baseline = sorted([word.baseline for word in words])[len(words) // 2]
        self._parts: list[Line] = []

    @property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @property
    def parts(self) -> list["Line"]:
        """Split at the wide gaps."""
        self._parts = self._parts or self._split()
        return self._parts

    def _split(self) -> list["Line"]:
        pairs, wide = enumerate(pairwise(self.words), start=1), WIDE_GAP * self.size
        cuts = [number for number, (before, after) in pairs if after.left - before.right > wide]
        if not cuts:
            return [self]
        return [Line(self.words[start:end]) for start, end in pairwise([0, *cuts, len(self.words)])]


def page_lines(textpage: pypdfium2.PdfTextPage) -> list[Line]:
    text = _with_ligatures_in_order(textpage, text_by_index(textpage))
    characters = _Characters(textpage, text)
    found = (list(_WORD.finditer(text, *line.span())) for line in _LINE.finditer(text))
    lines = [characters.mended(characters.line(words)) for words in found if words]
    return _with_columns_apart(list(map(_with_marks_raised, _with_baselines_joined(lines))))


def run_together(lines: Iterable[str]) -> str:
    """Join wrapped lines with a space, or with none in Chinese and Japanese."""
    return _UNSPACED_BREAK.sub("", "\n".join(lines)).replace("\n", " ")


def text_by_index(textpage: pypdfium2.PdfTextPage) -> str:
    """Read a page with each character at its own index, which its text as a whole does not always keep."""
    text, count = textpage.get_text_range(), textpage.count_chars()
    if len(text) == count:
        return text.replace("\ufffe", LINE_END_HYPHEN).replace("\x00", " ")
    codes = (raw.FPDFText_GetUnicode(textpage.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)


def _with_ligatures_in_order(textpage: pypdfium2.PdfTextPage, text: str) -> str:
    """PDFium reverses Arabic letter by letter, also the lam and alef that one glyph stands for."""

    def in_order(pair: re.Match[str]) -> str:
        is_one_glyph = textpage.get_charbox(pair.start()) == textpage.get_charbox(pair.start() + 1)
        return pair[0][::-1] if is_one_glyph else pair[0]

    return _ALEF_LAM.sub(in_order, text)


class _Characters:
    """A page's characters. Calls into PDFium are slow, so the type is looked up only where it may change."""

    def __init__(self, textpage: pypdfium2.PdfTextPage, text: str) -> None:
        self._page, self._text = address(textpage.raw), text
        self._inner_digits = {found.end(): found.start() for found in _INNER_DIGIT.finditer(text)}
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(128)
        self._box_at, self._matrix_at = ctypes.addressof(self._box), ctypes.addressof(self._matrix)
        self._x_at, self._y_at = ctypes.addressof(self._x), ctypes.addressof(self._y)

    def line(self, found: list[re.Match[str]]) -> Line:
        words: list[Word] = []
        page, box, box_address = self._page, self._box, self._box_at
        last, height, final = None, 0.0, found[-1]
        for each in found:
            start, end = each.span()
            text = each[0] if each[0].isascii() else self._plain(start, end)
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
                last = Word(text, left, box.right, last.baseline, last.size, last.is_bold, 0, start)
            else:
                last, height = self._word(text, start, end), top
            if box.top == top and end in self._inner_digits:
                character_box(page, self._inner_digits[end], box_address)
            if box.top != top and _DIGIT.search(text):
                last, height = self._with_marks(last, end), 0.0
            words.append(last)
        return Line(tuple(words))

    def mended(self, line: Line) -> Line:
        """Join letters that are set at a fixed step, where PDFium sees a space after each narrow one."""
        if not _LONE_LETTER.search(line.text) or line.words[0].turns:
            return line
        places = [[self._origin(word.start + at)[0] for at in range(len(word.text))] for word in line.words]
        steps = [after - before for each in places for before, after in pairwise(each)]
        if len(steps) < 3 or max(steps) > 1.03 * min(steps):
            return line
        words = [line.words[0]]
        for word, (before, own) in zip(line.words[1:], pairwise(places), strict=True):
            words.append(_joined(words.pop(), word) if own[0] - before[-1] < 1.1 * steps[0] else word)
        return Line(tuple(words))

    def _with_marks(self, word: Word, end: int) -> Word:
        """Read a word whose characters stand at different heights, such as $250¹ or 10⁶."""
        indexes = range(word.start, end)
        cosine, sine = ((1, 0), (0, 1), (-1, 0), (0, -1))[word.turns]
        baselines = [x * sine - y * cosine for x, y in map(self._origin, indexes)]
        sizes = [self._word("", at, at + 1).size for at in indexes]
        size, baseline = max(zip(sizes, baselines, strict=True))
        if max(baselines) - min(baselines) > size:  # characters of several lines, with no break between them
            return word
        rises = [(baseline - each > LEAST_RISE * size) - (each - baseline > 0.1 * size) for each in baselines]
        text = ""
        for rise, run in groupby(zip(indexes, rises, strict=True), key=lambda each: each[1]):
            own = [at for at, _ in run]
            part = self._plain(own[0], own[-1] + 1)
            text += raised(part) if rise > 0 else lowered(part) if rise < 0 and text[-1:].isdigit() else part
        return replace(word, text=text.strip(), size=size, baseline=baseline)

    def _origin(self, index: int) -> tuple[float, float]:
        character_origin(self._page, index, self._x_at, self._y_at)
        return self._x.value, self._y.value

    def _plain(self, start: int, end: int) -> str:
        text = _PRIVATE.sub(lambda code: self._symbol(start + code.start()), self._text[start:end])
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)

    def _symbol(self, index: int) -> str:
        """Word leaves the characters of Symbol and Wingdings at their private codes."""
        font = self._font_at(index).decode("latin-1").rpartition("+")[2]
        return in_font(
            self._text[index], font.replace("OpenSymbol", "Symbol")
        )  # LibreOffice's stand-in for it

    def _font_at(self, index: int) -> bytes:
        font_name(self._page, index, ctypes.addressof(self._font), len(self._font), None)
        return self._font.value

    def _word(self, text: str, start: int, end: int) -> Word:
        """Measured along its own direction, so that rotated text reads like any other."""
        matrix, box = self._matrix, self._box
        character_matrix(self._page, start, self._matrix_at)
        character_box(self._page, end - 1, self._box_at)
        (x, y), a, b = self._origin(start), matrix.a, matrix.b
        scale = math.hypot(a, b) or 1
        size, is_bold = round(font_size(self._page, start) * scale, 1) or 1, _is_bold(self._font_at(start))
        if a > 0 and not b:  # as nearly all text is
            return Word(text, x, box.right, -y, size, is_bold, 0, start)
        cosine, sine = a / scale, b / scale
        right = max(box.left * cosine, box.right * cosine) + max(box.bottom * sine, box.top * sine)
        turns = round(math.atan2(sine, cosine) / (math.pi / 2)) % 4
        return Word(text, x * cosine + y * sine, right, x * sine - y * cosine, size, is_bold, turns, start)


@lru_cache(256)
def _is_bold(font: bytes) -> bool:
    return _BOLD.search(font) is not None


def _joined(word: Word, following: Word) -> Word:
    return replace(word, text=word.text + following.text, right=following.right)


def _with_marks_raised(line: Line) -> Line:
    """Join raised marks to their words. PDFium may give one as a word, and breaks the word after one."""
    if not _RAISED_DIGIT.search(line.text) and len({word.size for word in line.words}) == 1:
        return line
    words = [line.words[0]]
    for word in line.words[1:]:
        last = words[-1]
        gap, rise = (word.left - last.right) / last.size, (last.baseline - word.baseline) / last.size
        is_raised = word.size < 0.9 * last.size and LEAST_RISE < rise < 0.8 and -0.3 < gap < 0.5
        is_mark = is_raised and (word.text[-1].isdigit() or last.text[-1].isdigit())
        word = replace(word, text=raised(word.text).strip()) if is_mark else word
        follows_a_mark = last.text[-1] in RAISED_DIGITS
        is_attached = (is_mark and not word.text.isascii()) or (follows_a_mark and word.text[0] in ".,;:)/")
        words.append(_joined(words.pop(), word) if is_attached and gap < TOUCHING else word)
    return Line(tuple(words))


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
    """Order prose column by column, for the files that draw it row by row."""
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
    """Whether columns are prose: unlike a table's, each is wide and holds sentences."""
    columns = list(zip(*(line.parts for line in lines), strict=True))
    is_wide = all(
        statistics.median(len(part.words) for part in each) >= LEAST_WORDS_OF_A_COLUMN for each in columns
    )
    return is_wide and all(
        any(part.text.endswith(".") or part.text[0].islower() for part in each) for each in columns
    )
