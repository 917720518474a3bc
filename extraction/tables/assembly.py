"""Makes a `Table` of each grid whose rows are among a document's sentences."""

from collections import defaultdict
from dataclasses import replace

from ...core.tables import CellType, Grid, Table, TableCell
from ..entities.names import Names
from ..readers.blocks import Block
from ..sentences import Sentence
from ..values import currency_of
from .cells import Notation, decimal_comma_in, typed
from .description import described, kind_of
from .scales import scale_in
from .wording import says

Place = tuple[int, int]


def assemble_tables(sentences: list[Sentence], names: Names, day_first: bool | None) -> list[Table]:
    rows: dict[Grid, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        if sentence.block.table:
            rows[sentence.block.table].append(sentence)
    return [_table(grid, its_rows, names, day_first) for grid, its_rows in rows.items()]


def _table(grid: Grid, rows: list[Sentence], names: Names, day_first: bool | None) -> Table:
    header_rows, first = grid.header_rows or 0, rows[0]
    blocks = [row.block for row in rows if row.block.cells]
    notation = Notation(decimal_comma_in(cell.text for cell in grid.cells), day_first)
    read = {cell.place: cell for block in blocks for cell in block.cells}
    mentions = _mentions(grid, rows, names)
    cells: dict[Place, TableCell] = {}
    for each in grid.cells:
        place = each.row, each.col
        cell = TableCell(
            *place, each.text, each.row_span, each.col_span, mentions=tuple(sorted(mentions[place]))
        )
        header, scale = (read[place].header, read[place].scale) if place in read else ("", 1.0)
        cells[place] = typed(cell, header, scale, notation)
    cells |= _with_units(cells, blocks, grid)
    title = grid.caption or first.section or ""
    headers = list(dict.fromkeys(cell.header for cell in read.values() if cell.header))
    labels = [block.text[block.cells[0].start : block.cells[0].end] for block in blocks]
    return Table(
        cells=tuple(cells.values()),
        header_rows=header_rows,
        kind=kind_of([cell for cell in cells.values() if cell.row >= header_rows], headers, title),
        description=described(title, labels, headers),
        passages=tuple(dict.fromkeys(row.passage for row in rows)),
        caption=grid.caption,
        element=first.block.element,
        section=first.section,
        page=first.block.page,
        box=grid.box,
    )


def _with_units(cells: dict[Place, TableCell], rows: list[Block], grid: Grid) -> dict[Place, TableCell]:
    """A bare number has the unit of its row, or the currency that its column shows in the first row."""
    notes = [grid.caption or "", *(cell.text for cell in grid.cells if cell.row < (grid.header_rows or 0))]
    stated = next((currency_of(note) for note in notes if scale_in(note) and note[0] in "(["), None)
    of_column: dict[int, str | None] = defaultdict(lambda: stated or currency_of(notes[0]))
    changed = {}
    for row in rows:
        label = cells[row.cells[0].place].text
        for each in row.cells[1:]:
            cell = cells[each.place]
            if cell.currency:
                of_column[cell.col] = cell.currency
            elif cell.type is CellType.NUMBER and says("percent", label):
                changed[each.place] = replace(cell, type=CellType.PERCENT)
            elif cell.type is CellType.NUMBER and not says("counted", f"{row.group} {label} {each.header}"):
                currency = currency_of(label) or of_column[cell.col]
                changed[each.place] = (
                    replace(cell, type=CellType.CURRENCY, currency=currency) if currency else cell
                )
    return changed


def _mentions(grid: Grid, rows: list[Sentence], names: Names) -> dict[Place, set[int]]:
    """A name in a row's text stands in one of its cells, or in a header or label that the row repeats."""
    found: dict[Place, set[int]] = defaultdict(set)
    repeated: dict[str, int] = {}
    for row in rows:
        for name in names.occurrences[row]:
            start, end = name.span.start_char, name.span.end_char
            own = next((cell for cell in row.block.cells if cell.start < end and start < cell.end), None)
            if own:
                found[own.place].add(name.mention)
            else:
                repeated[name.span.text] = name.mention
    valued = {cell.place for row in rows for cell in row.block.cells}
    for cell in (cell for cell in grid.cells if (cell.row, cell.col) not in valued):
        found[cell.row, cell.col].update(mention for text, mention in repeated.items() if text in cell.text)
    return found
