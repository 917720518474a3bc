"""Finds the tables of a page, from where its words stand and the lines that it draws."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile

from .....core.tables import Grid, GridCell
from ....tables.wording import element_of
from ..drawing import Area, Drawing
from ..lines import Line, Word
from .phrases import TextRow, area_of, text_rows
from .regions import flows, is_prose, regions
from .ruled import Lattice, boxed_cells, lattices
from .sides import side_by_side
from .unruled import spaced_grid

# A table with this share of its cells filled, or with more figures, is one even beside a figure's caption.
FULL = 0.85
MOST_FIGURES_OF_A_DIAGRAM = 30


@dataclass(frozen=True, eq=False)
class PageTable:
    grid: Grid
    area: Area
    words: frozenset[Word]


def find_tables(lines: list[Line], drawing: Drawing, earlier: list[Area]) -> list[PageTable]:
    """Find a page's tables. `earlier` are the places of those on the page before, which may go on here."""
    if not lines:
        return []
    page_columns, ruled = flows(lines), lattices(drawing)
    if not ruled and not any(map(_looks_tabular, page_columns)):
        return []
    words = [word for line in lines for word in line.words]
    tables: list[PageTable] = []
    for lattice in sorted(ruled, key=lambda lattice: lattice.area.bottom - lattice.area.top):
        area = lattice.area
        goes_on = any(abs(each.left - area.left) + abs(each.right - area.right) < 2 for each in earlier)
        if table := _ruled_table(lattice, _free(words, tables), drawing, goes_on):
            tables.append(table)
    for flow in page_columns:
        rows = text_rows(_free([word for line in flow for word in line.words], tables), drawing.down)
        apart = (each for region in regions(rows, drawing) for each in side_by_side(region, drawing))
        tables += filter(None, (_unruled_table(region, drawing) for region in apart))
    return [table for table in tables if not _is_part_of_a_figure(table, lines)]


def _looks_tabular(lines: list[Line]) -> bool:
    """Whether several rows have cells. This quick test spares most pages of prose the rest."""
    heights = Counter(round(line.baseline / 3) for line in lines)
    candidates = [line for line in lines if len(line.parts) > 1 or heights[round(line.baseline / 3)] > 1]
    return sum(row.has_cells for row in text_rows(word for line in candidates for word in line.words)) > 1


def _free(words: list[Word], tables: list[PageTable]) -> list[Word]:
    taken = {word for table in tables for word in table.words}
    return [word for word in words if word not in taken]


def _ruled_table(lattice: Lattice, words: list[Word], drawing: Drawing, goes_on: bool) -> PageTable | None:
    area = lattice.area
    inside = [
        word for word in words if area.holds((word.left + word.right) / 2, word.baseline - 0.3 * word.size)
    ]
    if not inside or _is_a_chart(area, drawing):
        return None
    if _has_header_outside(area, inside, words):
        return None  # it is found again by its spaces, with the header
    cells = boxed_cells(lattice, inside)
    if cells is None:
        rows = text_rows(inside, lattice.down)
        # A title within the frame is no header.
        rows = list(dropwhile(lambda row: row.size > 1.4 * rows[-1].size, rows))
        grid, inside = spaced_grid(rows, drawing), [word for row in rows for word in row.words]
    else:
        is_last_row = goes_on and len(cells) > 1
        grid = Grid(tuple(cells)) if is_last_row or _fill_a_grid(cells) else None
    return grid and PageTable(grid, area, frozenset(inside))


def _has_header_outside(area: Area, inside: list[Word], words: list[Word]) -> bool:
    top = min(word.baseline for word in inside)
    first = text_rows(word for word in inside if word.baseline < top + 0.5 * word.size)
    above = text_rows(
        word
        for word in words
        if 0 < area.top - word.baseline < word.size and area.left < word.right < area.right + 5
    )
    return any(row.has_figures for row in first) and any(
        row.has_cells and not row.has_figures for row in above
    )


def _fill_a_grid(cells: list[GridCell]) -> bool:
    in_rows, in_cols = Counter(cell.row for cell in cells), Counter(cell.col for cell in cells)
    is_crossed = all(sum(count > 1 for count in each.values()) > 1 for each in (in_rows, in_cols))
    has_words = any(
        letter.isalpha() for cell in cells for letter in cell.text
    )  # the bars of a chart have none
    return (
        is_crossed
        and has_words
        and sum(cell.row_span * cell.col_span for cell in cells) > 0.2 * len(in_rows) * len(in_cols)
    )


def _unruled_table(rows: list[TextRow], drawing: Drawing) -> PageTable | None:
    area = area_of(rows)
    grid = None if _is_a_chart(area, drawing) else spaced_grid(rows, drawing)
    return grid and PageTable(grid, area, frozenset(word for row in rows for word in row.words))


def _is_part_of_a_figure(table: PageTable, lines: list[Line]) -> bool:
    """Whether a table is really a figure's labels: it has gaps, and the nearest caption is a figure's."""
    cells, area = table.grid.cells, table.area
    places = len({cell.row for cell in cells}) * len({cell.col for cell in cells})
    if (
        len(cells) > FULL * places
        or sum(cell.text[0].isdigit() for cell in cells) > MOST_FIGURES_OF_A_DIAGRAM
    ):
        return False
    in_line = [line for line in lines if line.left < area.right and line.right > area.left]
    captions = [line for line in in_line if element_of(line.text)]
    if not captions:
        return False
    nearest = min(captions, key=lambda line: max(area.top - line.baseline, line.baseline - area.bottom))
    top, bottom = min(area.bottom, nearest.baseline), max(area.top, nearest.baseline)
    prose = sum(is_prose(line) and top < line.baseline < bottom for line in in_line)
    return prose < 3 and (element_of(nearest.text) or "").startswith("Figure")


def _is_a_chart(area: Area, drawing: Drawing) -> bool:
    """Curves cover a good part of it. Those of a frame with round corners lie around it."""
    covered = sum(
        (curve.right - curve.left) * (curve.bottom - curve.top)
        for curve in drawing.curves
        if area.holds((curve.left + curve.right) / 2, (curve.top + curve.bottom) / 2)
        and not (curve.holds(area.left + 3, area.top + 3) and curve.holds(area.right - 3, area.bottom - 3))
    )
    return covered > 0.1 * (area.right - area.left) * (area.bottom - area.top)
