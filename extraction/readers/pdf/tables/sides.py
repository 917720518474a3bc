"""Parts tables that stand side by side with no lines between them."""

from itertools import pairwise

from .....core.tables import GridCell
from ....tables.sides import second_table
from ..drawing import Drawing
from .columns import columns_of, find_columns
from .phrases import TextRow, text_rows

LEAST_COLUMNS = 4


def side_by_side(rows: list[TextRow], drawing: Drawing) -> list[list[TextRow]]:
    if not any(_has_second_label(row) for row in rows):
        return [rows]
    columns = find_columns(rows)
    gaps = [after.left - before.right for before, after in pairwise(columns)]
    cells = [
        GridCell(number, columns_of(phrase, columns)[0], phrase.text)
        for number, row in enumerate(rows)
        for phrase in row.phrases
    ]
    is_ruled_across = any(
        rows[0].baseline < rule.at < rows[-1].baseline and rule.covers(columns[0].middle, columns[-1].middle)
        for rule in drawing.across
    )
    widest = {gaps.index(max(gaps)) + 1} if gaps and not is_ruled_across else set()
    if (first := second_table(cells, widest)) is None:
        return [rows]
    cut = (columns[first - 1].right + columns[first].left) / 2
    words = [word for row in rows for word in row.words]
    left, right = ([word for word in words if (word.left < cut) is is_left] for is_left in (True, False))
    return [text_rows(left, drawing.down), *side_by_side(text_rows(right, drawing.down), drawing)]


def _has_second_label(row: TextRow) -> bool:
    """Whether a label follows a figure in this row. This quick test spares most tables the rest."""
    return len(row.phrases) >= LEAST_COLUMNS and any(
        before.is_number and not after.is_number for before, after in pairwise(row.phrases[1:-1])
    )
