"""Makes a `Table` of each grid whose rows are among a document's sentences."""

import statistics
from collections import defaultdict
from dataclasses import replace

from ...core.tables import CellType, Grid, Table, TableCell
from ..entities.names import Names
from ..language.money import currency_in_note, currency_of
from ..profile import Profile
from ..readers.blocks import Block, Cell
from ..sentences import Sentence
from .cells import Notation, typed
from .description import described, kind_of, with_rows_added
from .measures import Place, code_columns, column_units, unit_of
from .notation import DecimalMarks
from .scales import scale_in
from .wording import says


def assemble_tables(sentences: list[Sentence], names: Names, profile: Profile) -> list[Table]:
    rows: dict[Grid, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        if sentence.block.table:
            rows[sentence.block.table].append(sentence)
    tables: list[Table] = []
    for grid, its_rows in rows.items():
        table = _table(grid, its_rows, names, profile)
        is_continued = grid.is_continued and tables and tables[-1].columns >= table.columns
        tables.append(_joined(tables.pop(), table) if is_continued else table)
    return tables


def _table(grid: Grid, rows: list[Sentence], names: Names, profile: Profile) -> Table:
    header_rows, first = grid.header_rows or 0, rows[0]
    blocks = [row.block for row in rows if row.block.cells]
    mentions = _mentions(grid, rows, names)
    cells = [
        replace(cell, mentions=tuple(sorted(mentions[place])))
        for place, cell in _typed_cells(grid, blocks, profile, first.language).items()
    ]
    read = [cell for block in blocks for cell in block.cells]
    title = grid.caption or first.section or ""
    headers = list(dict.fromkeys(cell.header for cell in read if cell.header))
    labels = [block.text[block.cells[0].start : block.cells[0].end] for block in blocks]
    scales = [cell.scale for cell in read if cell.scale != 1]
    return Table(
        cells=tuple(cells),
        header_rows=header_rows,
        kind=kind_of([cell for cell in cells if cell.row >= header_rows], headers, title),
        description=described(title, labels, headers, statistics.mode(scales or [1.0])),
        passages=tuple(dict.fromkeys(row.passage for row in rows)),
        caption=grid.caption,
        element=first.block.element,
        section=first.section,
        page=first.block.page,
        box=grid.box,
    )


def _joined(table: Table, rest: Table) -> Table:
    """Add the rows from a table's next page, whose header is the same."""
    shift = table.rows - rest.header_rows
    moved = [replace(cell, row=cell.row + shift) for cell in rest.cells if cell.row >= rest.header_rows]
    return replace(
        table,
        cells=(*table.cells, *moved),
        passages=tuple(dict.fromkeys([*table.passages, *rest.passages])),
        description=with_rows_added(table.description, rest.description),
    )


def _typed_cells(grid: Grid, rows: list[Block], profile: Profile, language: str) -> dict[Place, TableCell]:
    read = {cell.place: cell for row in rows for cell in row.cells}
    body = [cell for cell in grid.cells if (cell.row, cell.col) in read]
    codes = code_columns(body, {col: cell.header for (_, col), cell in read.items()})
    marks = DecimalMarks((cell for cell in grid.cells if cell.col not in codes), language)
    units = column_units(body)
    noted = _noted_currency(grid, profile.currency)
    home = noted or profile.currency
    cells: dict[Place, TableCell] = {}
    for each in grid.cells:
        place = each.row, each.col
        cells[place] = TableCell(*place, each.text, each.row_span, each.col_span)
        if not (place in read and each.col in codes and not currency_of(each.text)):
            header, scale = (read[place].header, read[place].scale) if place in read else ("", 1.0)
            notation = Notation(marks.has_comma(each), profile.day_first, profile.year_end, home)
            figure = each.text.removesuffix(f" {units[each.col]}") if each.col in units else each.text
            cell = typed(
                replace(cells[place], text=figure), header if figure == each.text else "", scale, notation
            )
            cells[place] = replace(cell, text=each.text)
    return cells | _with_units(cells, rows, noted, home)


def _noted_currency(grid: Grid, home: str | None) -> str | None:
    """The one that a note on the scale names, or else the caption."""
    head = [cell.text for cell in grid.cells if cell.row < (grid.header_rows or 0) and cell.text[0] in "(["]
    notes = [note for note in [*head, grid.lead_in] if scale_in(note)]
    stated = (currency_in_note(note, home) for note in notes)
    return next(filter(None, stated), None) or currency_of(grid.caption or "", home)


def _with_units(
    cells: dict[Place, TableCell], rows: list[Block], noted: str | None, home: str | None
) -> dict[Place, TableCell]:
    """Give a bare number the unit of its row, or the currency that its column shows in the first row."""
    of_column: dict[int, str | None] = defaultdict(lambda: noted)
    changed = {}
    for row in rows:
        label = cells[row.cells[0].place].text
        beside = [cells[each.place].text for each in row.cells if says("currency", each.header)]
        for each in row.cells[1:]:
            cell = cells[each.place]
            if cell.currency:
                of_column[cell.col] = cell.currency
            elif cell.type is CellType.NUMBER and says("percent", label):
                changed[each.place] = replace(cell, type=CellType.PERCENT)
            elif cell.type is CellType.NUMBER and not _is_count(row, each, label):
                named = " ".join([label, *(beside if says("money", each.header) else [])])
                if currency := currency_of(named, home) or of_column[cell.col]:
                    changed[each.place] = replace(cell, type=CellType.CURRENCY, currency=currency)
    return changed


def _is_count(row: Block, cell: Cell, label: str) -> bool:
    has_unit = says("unit", cell.header) or says("unit", label) or unit_of(row.text[cell.start : cell.end])
    return cell.is_count or bool(has_unit) or says("counted", f"{row.group} {label} {cell.header}")


def _mentions(grid: Grid, rows: list[Sentence], names: Names) -> dict[Place, set[int]]:
    """Place each name of a row in its cell, or in a header or label that the row repeats."""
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
