"""Tables whose cells are set apart by space, perhaps with a few lines."""

import statistics
from collections import Counter
from dataclasses import replace

from .....core.tables import Grid, GridCell
from ....tables.scales import scale_in
from ....tables.structure import is_figure, rows_of
from ..drawing import Drawing
from .body import body_cells
from .columns import Column, columns_of, cut_at_gutters, find_columns, usual_space
from .headers import MOST_HEADER_LINES, count_header_lines, header_cells
from .phrases import MARKER, TextRow, area_of

LEAST_FILLED = 0.4
WORDS_OF_PROSE = 5


def spaced_grid(rows: list[TextRow], drawing: Drawing) -> Grid | None:
    """None if these lines are no table after all."""
    if sum(row.has_cells for row in rows) < 2:
        return None
    notes = [row for row in rows[:MOST_HEADER_LINES] if _is_scale_note(row, rows)]
    rows = [row for row in rows if row not in notes]
    count = count_header_lines(rows, drawing)
    columns = find_columns(rows[count:])
    if len(columns) < 2:
        return None
    space = usual_space(rows)
    rows = [replace(row, phrases=cut_at_gutters(row, columns, space)) for row in rows]
    if count and len(with_header := find_columns(rows[count - 1 :])) > len(columns):
        columns = with_header  # some columns are empty
    header = header_cells(rows[:count], rows[count], columns, drawing)
    header_rows = max((cell.rows.stop for cell in header), default=0)
    if notes:
        header.append(GridCell(header_rows, 1, " ".join(row.text for row in notes), 1, len(columns) - 1))
        header_rows += 1
    body = body_cells(rows[count:], columns, drawing, header_rows)
    if not _is_a_table(header, body, rows, columns, drawing):
        return None
    return Grid((*header, *body), header_rows)


def _is_scale_note(row: TextRow, rows: list[TextRow]) -> bool:
    """ "(In millions)", centred over all the figures and so not about one column."""
    if len(row.phrases) > 1 or row.text[0] != "(" or not scale_in(row.text):
        return False
    widest = max(rows, key=lambda each: len(each.phrases))
    left, right = widest.phrases[1].left, widest.right
    return abs(row.phrases[0].middle - (left + right) / 2) < 0.2 * (right - left) + row.size


def _is_a_table(
    header: list[GridCell],
    body: list[GridCell],
    lines: list[TextRow],
    columns: list[Column],
    drawing: Drawing,
) -> bool:
    rows = [row for row in rows_of(body) if len(row) > 1]
    if len(rows) + bool(header) < 2 or sum(map(len, rows)) < LEAST_FILLED * len(rows) * len(columns):
        return False
    if not rows or _is_contents(lines) or _share_aligned(lines, columns) < 0.7:
        return False
    if not any(letter.isalpha() for cell in header + body for letter in cell.text):
        return False  # the scales of a chart
    if sum(any(is_figure(cell.text) for cell in row[1:]) for row in rows) > len(rows) / 2:
        return len(rows) > 2 or len(columns) > 2 or bool(header)
    return len(rows) > 1 and _is_a_table_of_words(rows, lines, columns, drawing)


def _is_a_table_of_words(
    rows: list[list[GridCell]], lines: list[TextRow], columns: list[Column], drawing: Drawing
) -> bool:
    """Lists, signatures and columns of prose look much the same, so it needs a header that stands out."""
    area = area_of(lines)
    is_ruled = any(
        area.top < rule.at < area.bottom and rule.covers(columns[0].middle, columns[-1].middle)
        for rule in drawing.across + drawing.shading_edges
    )
    is_list = sum(bool(MARKER.fullmatch(row[0].text)) for row in rows) > len(rows) / 2
    if sum(row[0].text.endswith(":") for row in rows) > len(rows) / 3 or (is_list and len(columns) == 2):
        return False
    phrases = [phrase for line in lines for phrase in line.phrases]
    lengths = [
        statistics.median(
            [len(each.words) for each in phrases if each.overlap(column.left, column.right) > 0] or [0]
        )
        for column in columns
    ]
    if min(lengths) >= WORDS_OF_PROSE:
        return False
    is_bold = all(word.is_bold for word in lines[0].words) and not all(
        word.is_bold for word in lines[-1].words
    )
    is_flush = sum(abs(line.left - area.left) < 1 for line in lines) >= len(rows) + 1
    return is_ruled or (is_flush and (is_bold or (len(columns) > 2 and len(rows) > 2 and not is_list)))


def _is_contents(lines: list[TextRow]) -> bool:
    """Titles, and page numbers that never go down, in a column that is not named as anything else."""
    rows = [line.phrases for line in lines if line.has_cells]
    pages = [int(row[-1].text) for row in rows if row[-1].text.isdecimal() and len(row[-1].text) < 4]
    is_titled = all(len(row) <= 3 and not any(each.is_figure for each in row[1:-1]) for row in rows)
    is_named = not (rows[0][-1].text.isdecimal() or "page" in rows[0][-1].text.lower())
    return is_titled and not is_named and len(pages) > 0.7 * len(rows) and pages == sorted(pages)


def _share_aligned(lines: list[TextRow], columns: list[Column]) -> float:
    """The labels of a chart, and the words of justified prose, do not line up with each other."""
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
