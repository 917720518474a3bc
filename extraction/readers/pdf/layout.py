"""Tells headings, paragraphs, table rows and running heads apart, from the lines of all pages."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

import pypdfium2

from ....core.tables import Grid
from ....core.text import STOP_WORDS
from ...tables.wording import element_of
from ..blocks import Block, Cell, Role
from ..lines import BULLET, FIELD, LIST_MARKER, is_field
from .annotations import page_annotations
from .drawing import page_box, page_drawing
from .forms import BOXES, with_drawn_boxes, with_fields
from .lines import LINE_END_HYPHEN, Line, page_lines, run_together
from .margins import without_line_numbers
from .placing import with_rows
from .strokes import without_struck
from .tables import PageTable, find_tables
from .tables.phrases import MARKER

HEADING_SIZE = 1.12  # times that of the body
LONGEST_HEADING_WORDS = 16
PARAGRAPH_GAP = 1.3  # times the usual distance between lines
LINES_AT_AN_EDGE = 2
_PAGE_NUMBER = re.compile(r"[-– ]*(page )?#( of #)?[-– ]*")
_HYPHENATED = re.compile(rf"\b(\w*){LINE_END_HYPHEN} ?(\w*)")


@dataclass(frozen=True)
class Page:
    lines: list[Line]  # those of its tables too
    tables: list[PageTable]


def read_page(characters: pypdfium2.PdfTextPage, previous: Page | None) -> Page:
    page, lines = characters.page, page_lines(characters)
    turns = statistics.mode([line.words[0].turns for line in lines] or [0])
    drawing, annotations = page_drawing(page, turns), page_annotations(page, turns)
    lines = without_struck(lines, drawing.across + annotations.strokes, characters)
    lines = without_line_numbers(lines)
    lines = with_fields(lines, annotations.fields) if annotations.fields else with_drawn_boxes(lines, drawing)
    level = [line for line in lines if line.words[0].turns == turns]
    tables = find_tables(level, drawing, [each.area for each in previous.tables] if previous else [])
    return Page(
        lines,
        [replace(each, grid=replace(each.grid, box=page_box(page, turns, each.area))) for each in tables],
    )


class Layout:
    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page.lines]
        self._body_size = Counter([word.size for line in lines for word in line.words]).most_common(1)[0][0]
        self._furniture = _running_lines([page.lines for page in pages])
        spacings = [(b.baseline - a.baseline) / a.size for a, b in pairwise(lines) if b.text[0].islower()]
        self._spacing = statistics.median([each for each in spacings if 0.8 < each < 3] or [1.25])

    @cached_property
    def _vocabulary(self) -> set[str]:
        text = " ".join(line.text for page in self._pages for line in page.lines)
        tokens = set(text.replace(f"{LINE_END_HYPHEN} ", LINE_END_HYPHEN).split())
        return set(re.findall(r"[\w-]+", _HYPHENATED.sub(" ", " ".join(tokens)).lower()))

    def blocks(self) -> list[Block]:
        return with_rows(
            [part for number, page in enumerate(self._pages, 1) for part in self._parts(page, number)]
        )

    def _parts(self, page: Page, number: int) -> Iterator[Block | Grid]:
        pieces = _around_tables(page)
        lines = [piece for piece in pieces if isinstance(piece, Line)]
        body = [line for line in lines if line not in self._furniture]
        for role, grouped in groupby((piece for piece in pieces if piece not in self._furniture), self._role):
            run = list(grouped)
            yield from (replace(piece.grid, page=number) for piece in run if isinstance(piece, PageTable))
            text = [piece for piece in run if isinstance(piece, Line)]
            if role:
                yield from _rows(text, number) if role is Role.ROW else self._prose(text, body, role, number)
        yield from (Block(line.text, Role.FURNITURE, number) for line in lines if line in self._furniture)

    def title(self) -> str | None:
        """The largest type near the top of the first page, if it stands out."""
        lines = [line for line in self._pages[0].lines[:12] if len(line.text) > 3]
        largest = max((line.size for line in lines), default=0)
        if largest < 1.25 * self._body_size:
            return None
        first_run = next(
            list(run) for size, run in groupby(lines, key=lambda line: line.size) if size == largest
        )
        return self._joined(first_run)

    def _role(self, line: Line | PageTable) -> Role | None:
        if isinstance(line, PageTable):
            return None
        if len(_cells(line)) > 1:
            return Role.ROW
        # Small bold type is a table's header or a caption.
        stands_out = line.size >= (0.95 if line.is_bold else HEADING_SIZE) * self._body_size
        return (
            Role.HEADING if stands_out and any(letter.isalpha() for letter in line.text) else Role.PARAGRAPH
        )

    def _prose(self, lines: list[Line], page: list[Line], role: Role, number: int) -> list[Block]:
        groups = [[lines[0]]]
        for previous, line in pairwise(lines):
            if self._continues(previous, line, page, role):
                groups[-1].append(line)
            else:
                groups.append([line])
        texts = [BULLET.sub("", self._joined(group)) for group in groups]
        return [Block(text, _final_role(text, role), number, element=element_of(text)) for text in texts]

    def _continues(self, previous: Line, line: Line, page: list[Line], role: Role) -> bool:
        if previous.text.endswith(LINE_END_HYPHEN):
            return True
        if abs(line.size - previous.size) > 0.1 * previous.size or BULLET.match(line.text):
            return False
        if line.text[0] in BOXES or (previous.words[-1].start < 0 and not line.text[0].islower()):
            return False  # each box and each value of a form stands by itself
        has_ended = previous.text.endswith((".", ":", ";", "!", "?"))
        drop = (line.baseline - previous.baseline) / previous.size
        if (
            drop < 0 or line.words[0].follows_struck
        ):  # as at the top of the next column, the gap tells nothing
            return not has_ended and line.text[0].islower()
        if drop > PARAGRAPH_GAP * self._spacing or (has_ended and LIST_MARKER.match(line.text)):
            return False
        if line.text[0].islower():
            return True
        if has_ended and line.left > previous.left + 0.7 * line.size:
            return False
        if is_field(previous.text) and FIELD.match(line.text):
            return False
        return _is_full(previous, line, page) or (role is Role.HEADING and line.size > 1.25 * self._body_size)

    def _joined(self, lines: list[Line]) -> str:
        text = run_together(line.text for line in lines)
        return _HYPHENATED.sub(self._mended, text) if LINE_END_HYPHEN in text else text

    def _mended(self, found: re.Match[str]) -> str:
        """Whether a hyphen belongs to the word, by how the rest of the document writes it."""
        first, second = found[1], found[2]
        if (first + second).lower() in self._vocabulary:
            return first + second
        is_compound = f"{first}-{second}".lower() in self._vocabulary or not second.islower()
        are_words = {first.lower(), second} <= self._vocabulary - STOP_WORDS
        return f"{first}-{second}" if is_compound or are_words else first + second


def _is_full(line: Line, following: Line, page: list[Line]) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    column = [other.right for other in page if abs(other.left - line.left) < 4 * line.size]
    margin = sorted(column)[int(0.85 * len(column))]
    word = following.words[0]
    return len(line.words) > 3 and line.right + (word.right - word.left) + 2 * line.size > margin


def _final_role(text: str, role: Role) -> Role:
    if element_of(text) or (text.startswith("(") and text.endswith(")")):  # "(Unaudited)" starts no section
        return Role.PARAGRAPH
    if role is Role.HEADING and len(text.split()) <= LONGEST_HEADING_WORDS:
        return Role.HEADING
    return Role.FIELD if is_field(text) else Role.PARAGRAPH


def _cells(line: Line) -> list[str]:
    """Split a line into cells. The gap after a list's marker or a field's name parts none."""
    cells = [part.text for part in line.parts]
    if len(cells) == 2 and (MARKER.fullmatch(cells[0]) or cells[0].endswith(":") or element_of(cells[0])):
        return [line.text]
    return cells


def _rows(lines: list[Line], page: int) -> Iterator[Block]:
    """Lines with wide gaps that make no table, as in a table of contents. The text stays as printed."""
    for line in lines:
        cells, start = [], 0
        for text in _cells(line):
            cells.append(Cell("", start, start + len(text)))
            start += len(text) + 1
        yield Block(line.text.replace(LINE_END_HYPHEN, "-"), Role.ROW, page, cells=tuple(cells))


def _around_tables(page: Page) -> list[Line | PageTable]:
    """List a page's lines, with each table in the place of its first line."""
    owners = {word: table for table in page.tables for word in table.words}
    pieces: list[Line | PageTable] = []
    for line in page.lines:
        free = tuple(word for word in line.words if word not in owners)
        if len(free) == len(line.words):
            pieces.append(line)
        else:
            pieces += [Line(free)] if free else []
            pieces += [owners[word] for word in line.words if word in owners]
    return list(dict.fromkeys(pieces))


def _running_lines(pages: list[list[Line]]) -> set[Line]:
    """Page numbers, and lines that recur at the top or the foot of many pages."""
    marks = {}
    for page in pages:
        by_height = sorted(page, key=lambda line: line.baseline)
        for line in _set_apart(by_height) + _set_apart(by_height[::-1]):
            marks[line] = re.sub(r"\d+", "#", line.text.lower()), round(line.size)
    counts = Counter(marks.values())
    often = max(2, len(pages) / 3)
    return {
        line
        for line, mark in marks.items()
        if _PAGE_NUMBER.fullmatch(mark[0]) or (counts[mark] >= often and not line.text.endswith("."))
    }


def _set_apart(lines: list[Line]) -> list[Line]:
    """The first line or two, if more than a line's space parts them from the rest."""
    for count in range(min(LINES_AT_AN_EDGE, len(lines) - 1), 0, -1):
        last, following = lines[count - 1], lines[count]
        if abs(following.baseline - last.baseline) > 1.8 * last.size:
            return lines[:count]
    return []
