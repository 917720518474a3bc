"""Tables whose cells are set apart by space, perhaps with a few lines."""

from dataclasses import replace

from .....core.tables import Grid, GridCell
from ....tables.scales import scale_in
from ..drawing import Drawing
from .body import body_cells
from .columns import cut_at_gutters, find_columns, usual_space
from .headers import MOST_HEADER_LINES, count_header_lines, header_cells
from .lookalikes import is_a_table
from .phrases import TextRow


def spaced_grid(rows: list[TextRow], drawing: Drawing) -> Grid | None:
    """Build a table from the spaces between words, or give None if these lines are none."""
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
    if not is_a_table(header, body, rows, columns, drawing):
        return None
    return Grid((*header, *body), header_rows)


def _is_scale_note(row: TextRow, rows: list[TextRow]) -> bool:
    """Whether a row is a note such as "(In millions)", centred over all the figures."""
    if len(row.phrases) > 1 or row.text[0] != "(" or not scale_in(row.text):
        return False
    widest = max(rows, key=lambda each: len(each.phrases))
    left, right = widest.phrases[1].left, widest.right
    return abs(row.phrases[0].middle - (left + right) / 2) < 0.2 * (right - left) + row.size
