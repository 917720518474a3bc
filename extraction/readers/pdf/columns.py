"""Reading order, where the order of drawing is not it."""

from itertools import pairwise

from .lines import Line

SHORTEST_PROSE_LINE = 25


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Nearly every program draws column by column. This parts two columns of prose drawn row by row."""
    ordered: list[Line] = []
    run: list[Line] = []
    for line in lines:
        if not _is_two_columns(line):
            ordered += [*_column_by_column(run), line]
            run = []
        else:
            run.append(line)
    return ordered + _column_by_column(run)


def _is_two_columns(line: Line) -> bool:
    return line.halves is not None and max(len(half.text) for half in line.halves) >= SHORTEST_PROSE_LINE


def _column_by_column(run: list[Line]) -> list[Line]:
    halves = [line.halves for line in run if line.halves]
    columns = [[left for left, _ in halves], [right for _, right in halves]]
    if len(run) < 3 or not all(map(_is_prose, columns)):
        return run
    return columns[0] + columns[1]


def _is_prose(column: list[Line]) -> bool:
    """Sentences run on from line to line, as the cells of a table do not."""
    running = sum(
        len(line.text) >= SHORTEST_PROSE_LINE and following.text[:1].islower()
        for line, following in pairwise(column)
    )
    return running >= (len(column) - 1) / 2
