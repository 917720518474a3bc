"""Finds the stretches of a page where text stands in columns without being boxed in."""

import statistics
from itertools import pairwise

from ....tables.wording import element_of
from ..drawing import Drawing
from ..lines import Line
from .phrases import TextRow, area_of, rules_between

# In multiples of the type's size, from baseline to baseline.
WIDEST_ROW_GAP = 4.2
WIDEST_HEADER_GAP = 2.4
MOST_LINES_WITHOUT_CELLS = 5
LINES_OF_A_PAGE_COLUMN = 6


def flows(lines: list[Line]) -> list[list[Line]]:
    """The columns of a page. A table drawn cell by cell jumps back up too, but not past so much prose."""
    jumps = [
        number for number, (a, b) in enumerate(pairwise(lines), 1) if a.baseline - b.baseline > 5 * a.size
    ]
    runs = [lines[start:end] for start, end in pairwise([0, *jumps, len(lines)])]
    found = runs[:1]
    for before, run in pairwise(runs):
        passed = [line for line in before if line.baseline > run[0].baseline and _are_abreast(line, run[0])]
        beside = [
            line for line in run if line.baseline < before[-1].baseline and _are_abreast(line, before[-1])
        ]
        if max(sum(map(is_prose, passed)), sum(map(is_prose, beside))) >= LINES_OF_A_PAGE_COLUMN:
            found.append(run)
        else:
            found[-1] = found[-1] + run
    return found


def _are_abreast(line: Line, other: Line) -> bool:
    return line.right < other.left or other.right < line.left


def is_prose(line: Line) -> bool:
    return len(line.parts) == 1 and sum(word.text[0].isalpha() for word in line.words) >= 5


def regions(rows: list[TextRow], drawing: Drawing) -> list[list[TextRow]]:
    found, taken, start = [], 0, 0
    while start < len(rows):
        if not rows[start].has_cells or element_of(rows[start].text):
            start += 1
            continue
        end = _end(rows, start, drawing)
        if sum(row.has_cells for row in rows[start:end]) > 1:
            found.append(rows[_top(rows, taken, start, end, drawing) : end])
            taken = end
        start = end
    return found


def _end(rows: list[TextRow], start: int, drawing: Drawing) -> int:
    end = start + 1
    for number in range(start + 1, len(rows)):
        row, above, table = rows[number], rows[number - 1], rows[start:end]
        is_far = row.baseline - above.baseline > WIDEST_ROW_GAP * min(row.size, above.size)
        if is_far or number - end > MOST_LINES_WITHOUT_CELLS or element_of(row.text):
            break
        if _runs_across(row, table) or _starts_another(row, above, table):
            break
        if row.has_cells or (number == end and _finishes(row, table, drawing)):
            end = number + 1
    return end


def _second_column(table: list[TextRow]) -> tuple[float, float]:
    """Find the left and right edge of a table's second column."""
    rows = [row for row in table[-12:] if row.has_cells] or [row for row in table if row.has_cells]
    most = max(len(row.phrases) for row in rows)
    phrases = [row.phrases[1] for row in rows if len(row.phrases) == most]
    return min(phrase.left for phrase in phrases), statistics.median(phrase.right for phrase in phrases)


def _runs_across(row: TextRow, table: list[TextRow]) -> bool:
    """Prose starts at the left and runs on through the columns. The label of a group may do so too."""
    first = row.phrases[0] if row.has_cells else row.phrases[-1]
    if len(first.words) < 4:
        return False
    (left, right), area = _second_column(table), area_of(table)
    if first.left > (area.left + left) / 2:
        return False
    if first.text.endswith(":") and not row.has_cells:
        return first.right > right or (len(first.words) > 12 and first.right > left)
    return first.right > max((left + right) / 2, (area.left + area.right) / 2) or (
        first.text.endswith(".")
        and len(first.words) > 8
        and not row.has_cells
        and not first.text[0].islower()
    )


def _starts_another(row: TextRow, above: TextRow, table: list[TextRow]) -> bool:
    """Whether a row starts another table: after some space, words stand where the figures were."""
    is_close = above.has_cells and row.baseline - above.baseline < 1.7 * row.size
    if is_close or any(phrase.is_figure for phrase in row.phrases):
        return False
    data = [each for each in table if each.has_figures]
    if len(data) < 2 and not (data and len(table) > 1 and data[0] is table[-1]):
        return False
    if above.text.endswith(":") and not above.has_cells and row.left > data[-1].phrases[0].right:
        return True
    figures = [phrase for phrase in data[-1].phrases[1:] if phrase.is_figure]
    over = [
        phrase for phrase in row.phrases if any(phrase.overlap(each.left, each.right) > 0 for each in figures)
    ]
    return len(over) > len(figures) / 2 if row.left < data[-1].phrases[0].right else bool(over)


def _finishes(row: TextRow, table: list[TextRow], drawing: Drawing) -> bool:
    """Whether a line without cells is the rest of the row above it."""
    above, area = table[-1], area_of(table)
    if row.baseline - above.baseline > 1.45 * row.size or abs(row.size - above.size) > 0.6:
        return False
    if any(rule.covers(row.left, row.right) for rule in rules_between(above, row, drawing.across)):
        return False
    is_closed = any(
        0 < rule.at - row.baseline < row.size and rule.covers(area.left, area.right)
        for rule in drawing.across
    )
    return is_closed or row.text[0].islower() or row.left > _second_column(table)[0] - row.size


def _top(rows: list[TextRow], limit: int, start: int, end: int, drawing: Drawing) -> int:
    """Find a table's first row, counting the lines above it that head some of its columns."""
    table = rows[start:end]
    area, (left, _) = area_of(table), _second_column(table)
    full = [rule for rule in drawing.across if rule.covers(area.left + 5, area.right - 5)]
    while start > limit:
        row, beneath = rows[start - 1], rows[start]
        if beneath.baseline - row.baseline > WIDEST_HEADER_GAP * row.size or element_of(row.text):
            break
        is_under_rule = any(0 < row.baseline - rule.at < 2.8 * row.size for rule in full)
        is_over_rule = bool(rules_between(row, beneath, full))
        is_over_figures = row.left > left - 2.5 * row.size and row.right < area.right + 2 * row.size
        is_in_corner = row.right < left and is_under_rule and not is_over_rule
        is_title = abs(row.left + row.right - area.left - area.right) < 2 * row.size and not is_under_rule
        is_stacked = beneath.has_cells and any(
            abs(each.middle - row.phrases[0].middle) < 2 for each in beneath.phrases
        )
        if (
            not (is_over_figures or is_in_corner)
            or (is_title and not is_stacked)
            or row.size > 1.3 * beneath.size
        ):
            break
        start -= 1
    return start
