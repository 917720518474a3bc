"""Finds a text on its page again, whatever the layout made of its spaces, hyphens and order."""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import pypdfium2
from pypdfium2 import raw

from ....core.tables import PageBox
from .calls import address, character_box, character_matrix
from .lines import text_by_index

Rectangle = tuple[float, float, float, float]  # left, bottom, right and top, in the page's own coordinates
MOST_OCCURRENCES = 200
_KEPT_SIGNS = "$€£¥%()"


class PageText:
    """The page's letters and digits in one string, each pointing to its character."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page, self._characters = page, page.get_textpage()
        self._text = text_by_index(self._characters)
        self._address, self._box = address(self._characters.raw), raw.FS_RECTF()
        keys = list(map(_key_of, self._text))
        self._key = "".join(keys)
        self._indexes = [index for index, key in enumerate(keys) for _ in key]
        self._taken = bytearray(len(self._key))
        self._cursor = 0

    def boxes_of(self, texts: list[list[str]]) -> list[list[PageBox]]:
        """Find the boxes of texts, given in reading order, each as its pieces: a row's are its cells."""
        return [self._boxes([span for piece in pieces for span in self._spans(piece)]) for pieces in texts]

    def _spans(self, piece: str) -> Iterator[tuple[int, int]]:
        """The whole piece, or failing that its longest runs of words, as a cell of several lines needs."""
        words = [key for word in piece.split() if (key := "".join(map(_key_of, word)))]
        while words:
            count = len(words) if "".join(words) in self._key else self._words_found(words)
            if count:
                yield self._take("".join(words[:count]))
            words = words[count or 1 :]

    def _words_found(self, words: list[str]) -> int:
        return next(count for count in range(len(words)) if "".join(words[: count + 1]) not in self._key)

    def _take(self, key: str) -> tuple[int, int]:
        """Claim an occurrence of the text: one that is not yet taken, and the nearest after the last."""
        after, before = self._occurrences(key, self._cursor, None), self._occurrences(key, 0, self._cursor)
        starts = [*after[:MOST_OCCURRENCES], *before[::-1][:MOST_OCCURRENCES]]
        start = min(starts, key=lambda at: (not self._is_whole(at, at + len(key)), self._taken[at]))
        self._cursor = start + len(key)
        self._taken[start : self._cursor] = b"\x01" * len(key)
        return self._indexes[start], self._indexes[self._cursor - 1] + 1

    def _occurrences(self, key: str, start: int, end: int | None) -> list[int]:
        found, limit = [], end if end is None else end + len(key) - 1
        while (start := self._key.find(key, start, limit)) >= 0:
            found.append(start)
            start += 1
        return found

    def _is_whole(self, start: int, end: int) -> bool:
        """Whether the span is a whole word, and not "12" within 2012."""
        first, last = self._indexes[start], self._indexes[end - 1]
        return not (self._text[first - 1 : first].isalnum() or self._text[last + 1 : last + 2].isalnum())

    def _boxes(self, spans: list[tuple[int, int]]) -> list[PageBox]:
        lines: list[Rectangle] = []
        for start, end in spans:
            for word in re.compile(r"[^\s\x02]+").finditer(self._text, start, end):
                rectangle = _around(self._box_of(word.start()), self._box_of(word.end() - 1))
                if lines and self._is_on_line(rectangle, lines[-1], word.start()):
                    rectangle = _around(lines.pop(), rectangle)
                lines.append(rectangle)
        return [shown_box(self._page, line) for line in lines]

    def _box_of(self, index: int) -> Rectangle:
        box = self._box
        character_box(self._address, index, ctypes.addressof(box))
        return box.left, box.bottom, box.right, box.top

    def _is_on_line(self, word: Rectangle, line: Rectangle, index: int) -> bool:
        matrix = raw.FS_MATRIX()
        character_matrix(self._address, index, ctypes.addressof(matrix))
        low, high = (1, 3) if abs(matrix.a) >= abs(matrix.b) else (0, 2)
        return line[low] < (word[low] + word[high]) / 2 < line[high]


def shown_box(page: pypdfium2.PdfPage, rectangle: Rectangle) -> PageBox:
    """Turn a rectangle into fractions of the page as a viewer shows it: cropped and rotated."""
    left, bottom, right, top = page.get_bbox()
    width, height = right - left, top - bottom
    corners = [((x - left) / width, (top - y) / height) for x, y in (rectangle[:2], rectangle[2:])]
    for _ in range(page.get_rotation() // 90):
        corners = [(1 - y, x) for x, y in corners]
    across, down = (
        [round(min(max(each, 0.0), 1.0), 4) for each in axis] for axis in zip(*corners, strict=True)
    )
    return min(across), min(down), max(across), max(down)


def _around(a: Rectangle, b: Rectangle) -> Rectangle:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


@cache
def _key_of(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character)
    return "".join(each for each in plain if each.isalnum() or each in _KEPT_SIGNS)
