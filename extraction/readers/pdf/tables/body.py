"""Joins the lines of an unruled table's body into rows, since a cell's text may wrap."""

from dataclasses import dataclass
from itertools import pairwise

from .....core.tables import GridCell
from ....tables.wording import says
from ..drawing import Drawing
from .columns import Column, columns_of
from .phrases import Phrase, TextRow, joined, rules_between


@dataclass
class _Row:
    last: TextRow
    cells: dict[int, list[Phrase]]  # by first column
    widths: dict[int, int]


def body_cells(
    lines: list[TextRow], columns: list[Column], drawing: Drawing, first_row: int
) -> list[GridCell]:
    left, right = columns[0].middle, columns[-1].middle
    dividers = [rule for rule in drawing.across + drawing.shading_edges if rule.covers(left, right)]
    divided = [bool(rules_between(upper, lower, dividers)) for upper, lower in pairwise(lines)]
    starts = sum(line.has_figures for line in lines) or sum(
        line.has_cells and line.left < left for line in lines
    )
    is_banded = sum(divided) >= max(2, 0.7 * (starts - 1))
    rows: list[_Row] = []
    for line, is_divided in zip(lines, [True, *divided], strict=True):
        row = _placed(line, columns)
        if is_divided or not _continues(rows[-1], row, columns, is_banded):
            rows.append(row)
            continue
        for col, phrases in row.cells.items():
            rows[-1].cells.setdefault(col, []).extend(phrases)
        rows[-1].last = line
    return [cell for number, row in enumerate(rows, first_row) for cell in _cells(row, number, columns)]


def _placed(line: TextRow, columns: list[Column]) -> _Row:
    row = _Row(line, {}, {})
    for phrase in line.phrases:
        cols = columns_of(phrase, columns)
        if phrase.is_number:
            cols = [max(cols, key=lambda col: phrase.overlap(columns[col].left, columns[col].right))]
        row.cells.setdefault(cols[0], []).append(phrase)
        row.widths[cols[0]] = len(cols)
    return row


def _cells(row: _Row, number: int, columns: list[Column]) -> list[GridCell]:
    cells = []
    for col, following in pairwise([*sorted(row.cells), len(columns)]):
        phrases = row.cells[col]
        width = min(row.widths.get(col, 1), following - col)
        indent = round((phrases[0].left - columns[0].left) / 3)
        cells.append(GridCell(number, col, joined(phrase.text for phrase in phrases), 1, width, indent))
    return cells


def _continues(row: _Row, line: _Row, columns: list[Column], is_banded: bool) -> bool:
    shared = row.cells.keys() & line.cells.keys()
    if any(row.cells[col][-1].is_number and line.cells[col][0].is_number for col in shared):
        return False
    drop = (line.last.baseline - row.last.baseline) / line.last.size
    if drop < 0.85:  # figures centred beside a label of two lines
        return True
    if drop > 1.6 or (0 in row.cells and row.cells[0][-1].text.endswith(":") and 0 in line.cells):
        return False
    if is_banded:
        return True
    if 0 not in line.cells:
        return not any(line.cells[col][0].is_figure for col in shared)
    if 0 not in row.cells:
        return False
    if len(row.cells) > 1 and len(line.cells) > 1:
        return (
            all(phrases[0].text[0].islower() for phrases in line.cells.values())
            and not row.cells[0][0].text[0].islower()
        )
    return _wraps(row.cells[0], line.cells[0][0], columns[1].left, len(row.cells) == 1)


def _wraps(label: list[Phrase], rest: Phrase, margin: float, awaits_figures: bool) -> bool:
    if (rest.text[0].islower() and not label[0].text[0].islower()) or says("unfinished", label[-1].text):
        return True
    word = rest.words[0]
    is_full = label[-1].right + (word.right - word.left) + word.size > margin and len(label[-1].words) > 3
    is_alike = word.is_bold == label[-1].words[-1].is_bold
    return (awaits_figures and is_full and is_alike) or (
        rest.text[0] == "(" and rest.left > label[0].left - 1
    )
