"""Tells where one table ends and the one beside it begins."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ...core.tables import GridCell
from .structure import is_figure


def second_table(cells: Iterable[GridCell], gaps: Collection[int]) -> int | None:
    """Find where a second table starts.

    Its first column: one of words after figures, with a gap before it or the first header again. `gaps` are
    the columns that an unusual space sets apart from the one before.
    """
    columns: dict[int, list[GridCell]] = defaultdict(list)
    for cell in cells:
        columns[cell.col].append(cell)
    order = sorted(columns)
    has_figures = [
        2 * sum(is_figure(cell.text) for cell in columns[col]) >= len(columns[col]) for col in order
    ]
    headers = [min(columns[col], key=lambda cell: cell.row).text for col in order]
    for at in range(2, len(order) - 1):
        is_new_label = has_figures[at - 1] and _is_labels(columns[order[at]]) and any(has_figures[at + 1 :])
        repeats = headers[at] == headers[0] and not is_figure(headers[0])
        if is_new_label and not all(has_figures[:at]) and (repeats or order[at] in gaps):
            return order[at]
    return None


def _is_labels(column: list[GridCell]) -> bool:
    return len(column) > 1 and all(any(map(str.isalpha, cell.text[:3])) for cell in column)
