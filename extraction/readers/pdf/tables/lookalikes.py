"""Tells a table from what also stands in columns: lists, formulas, signatures, diagrams and prose."""

import re
import statistics
from collections import Counter
from itertools import pairwise

from .....core.tables import GridCell
from ....tables.structure import Row, is_figure, rows_of
from ....tables.wording import says
from ..drawing import Area, Drawing
from .columns import Column, columns_of
from .phrases import MARKER, TextRow, area_of

LEAST_FILLED = 0.4
LEAST_ALIGNED = 0.7
WORDS_OF_PROSE = 5
_EQUATION_NUMBER = re.compile(r"\(\d+(\.\d+)?[a-z]?\)")


def is_a_table(
    header: list[GridCell],
    body: list[GridCell],
    lines: list[TextRow],
    columns: list[Column],
    drawing: Drawing,
) -> bool:
    rows = [row for row in rows_of(body) if len(row) > 1]
    if not rows or len(rows) + bool(header) < 2:
        return False
    filled = sum(map(len, rows)) / (len(rows) * len(columns))
    if filled < LEAST_FILLED or _is_contents(lines) or _is_formulas(lines):
        return False
    if not any(letter.isalpha() for cell in header + body for letter in cell.text):
        return False  # the scales of a chart
    if _is_a_diagram(lines, drawing, filled) or _share_aligned(lines, columns) < LEAST_ALIGNED:
        return False
    if sum(any(is_figure(cell.text) for cell in row[1:]) for row in rows) > len(rows) / 2:
        return len(rows) > 2 or (filled > 0.7 and (len(columns) > 2 or bool(header)))
    if len(rows) < 2 or filled < 0.7 or _is_list(rows, columns) or _is_signatures(header + body):
        return False
    return not _is_prose(lines, columns) and _stands_out(rows, lines, columns, drawing)


def _stands_out(rows: list[Row], lines: list[TextRow], columns: list[Column], drawing: Drawing) -> bool:
    """Words alone make a table only with a line across them, a bold header, or three straight columns."""
    area = area_of(lines)
    if any(
        area.top < rule.at < area.bottom and rule.covers(columns[0].middle, columns[-1].middle)
        for rule in drawing.across + drawing.shading_edges
    ):
        return True
    first, last = (all(word.is_bold for word in line.words) for line in (lines[0], lines[-1]))
    is_flush = sum(abs(line.left - area.left) < 1 for line in lines) > len(rows)
    return is_flush and ((first and not last) or (len(columns) > 2 and len(rows) > 2))


def _is_list(rows: list[Row], columns: list[Column]) -> bool:
    markers = sum(bool(MARKER.fullmatch(row[0].text)) for row in rows)
    names = sum(row[0].text.endswith(":") for row in rows)
    return (len(columns) == 2 and markers > len(rows) / 2) or names > len(rows) / 3


def _is_signatures(cells: list[GridCell]) -> bool:
    return sum(says("signature", cell.text) for cell in cells) > 1


def _is_prose(lines: list[TextRow], columns: list[Column]) -> bool:
    phrases = [phrase for line in lines for phrase in line.phrases]
    lengths = (
        [len(each.words) for each in phrases if each.overlap(column.left, column.right) > 0]
        for column in columns
    )
    return all(statistics.median(each or [0]) >= WORDS_OF_PROSE for each in lengths)


def _is_formulas(lines: list[TextRow]) -> bool:
    equations = sum("=" in line.text for line in lines)
    numbered = sum(bool(_EQUATION_NUMBER.fullmatch(line.phrases[-1].text)) for line in lines)
    figures = sum(phrase.is_figure for line in lines for phrase in line.phrases[:-1])
    return equations > 0 and figures < len(lines) and (numbered > 0 or equations > len(lines) / 3)


def _is_a_diagram(lines: list[TextRow], drawing: Drawing, filled: float) -> bool:
    """Whether these are a diagram's labels: at any height, in several sizes, and among arrows."""
    area, margin = area_of(lines), 2 * lines[0].size
    around = Area(area.left - margin, area.top - margin, area.right + margin, area.bottom + margin)
    has_curves = any(
        around.holds(each.left, each.top) or around.holds(each.right, each.bottom) for each in drawing.curves
    )
    drops = [(lower.baseline - upper.baseline) / lower.size for upper, lower in pairwise(lines)]
    sizes = sorted(line.size for line in lines)
    signs = (
        has_curves,
        sizes[-1] > 1.35 * sizes[0],
        sum(drop < 0.9 for drop in drops) > len(drops) / 4,
        filled < 0.8,
    )
    return sum(signs) > 2 or (has_curves and filled < 0.8 and len(lines) < 12)


def _is_contents(lines: list[TextRow]) -> bool:
    """Titles, and page numbers that never go down, in a column that is not named as anything else."""
    rows = [line.phrases for line in lines if line.has_cells]
    pages = [int(row[-1].text) for row in rows if row[-1].text.isdecimal() and len(row[-1].text) < 4]
    is_titled = all(len(row) <= 3 and not any(each.is_figure for each in row[1:-1]) for row in rows)
    is_named = not (rows[0][-1].text.isdecimal() or "page" in rows[0][-1].text.lower())
    return is_titled and not is_named and len(pages) > 0.7 * len(rows) and pages == sorted(pages)


def _share_aligned(lines: list[TextRow], columns: list[Column]) -> float:
    """Measure the share of phrases that line up, as a chart's labels and justified prose do not."""
    phrases = [phrase for line in lines if line.has_cells for phrase in line.phrases]
    marks = [
        [
            (columns_of(each, columns)[0], side, round(x / 4))
            for side, x in enumerate((each.left, each.middle, each.right))
        ]
        for each in phrases
    ]
    counts = Counter(mark for each in marks for mark in each)
    aligned = sum(
        any(sum(counts[col, side, x + step] for step in (-1, 0, 1)) > 1 for col, side, x in each)
        for each in marks
    )
    return aligned / len(phrases) if phrases else 0
