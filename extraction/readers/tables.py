"""Makes blocks of a grid of cells. Each row carries its headers, so that it can be found and quoted alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...core.tables import Grid, GridCell
from ..tables.measures import Place, counts, names_money
from ..tables.scales import WORDS, Scales, is_scale_note, read_scales, scale_in
from ..tables.structure import Row, group_labels, is_figure, rows_of, settled
from ..tables.wording import element_of, says
from .blocks import Block, Cell, Role
from .lines import paragraph_blocks

LONGEST_FIELD_NAME = 40
# A statement's title, its "(in millions)" and its "(unaudited)" may each be a block.
BLOCKS_OF_A_LEAD_IN = 3
_CURRENCY_CODE = re.compile(r"^[A-Z]{3} | [A-Z]{3}$")
_IN_A_SCALE = re.compile(r"(?:in|IN|In) (?:(?i:thousand|million|billion)|[$€£¥'’0]|[A-Z]{3})")
_IN_FULL = re.compile(
    r"(?:^| |\()[$€£¥](?:\)|$)|\((?:in )?(?:USD|EUR|GBP|CHF|(?:whole )?(?:dollars|euros|pounds))\)"
)


def grid_blocks(grid: Grid) -> list[Block]:
    """The caption, any titles above the header, and a ROW block for each row, which points to its table."""
    titles, grid = settled(grid)
    above = [grid.caption, *titles] if grid.caption else titles
    rows = rows_of(grid.cells)
    blocks = [block for text in above for block in paragraph_blocks(text)]
    if _is_form(rows, grid):
        blocks += [Block(f"{name.text.rstrip(':')}: {value.text}", Role.FIELD) for name, value in rows]
    elif rows:
        notes = filter(is_scale_note, above)
        grid = replace(grid, caption=above[0] if above else None, lead_in=" ".join([*notes, grid.lead_in]))
        blocks += _row_blocks(grid, rows)
    element = element_of(above[0]) if above else None
    return [replace(block, page=grid.page, element=element) for block in blocks]


def lead_in(above: list[Block]) -> str:
    """Join the blocks just above a table that state a scale, the nearest first."""
    return " ".join(block.text for block in reversed(above) if is_scale_note(block.text))


def with_lead_ins(blocks: list[Block]) -> list[Block]:
    """Rows with the scale and the caption that stand above their table, or the document's own scale."""
    renewed: dict[Grid, Iterator[Block]] = {}
    above: list[Block] = []
    result = []
    notes = list(map(_general_note, blocks))
    general = next(filter(None, notes), "")
    for block, note in zip(blocks, notes, strict=True):
        grid = block.table
        if grid and grid not in renewed:
            # A PDF's table has what stands above it already.
            renewed[grid] = _rows_under(above if grid.box is None else [], grid, general)
        general = note or general
        row = next(renewed[grid], None) if grid else None
        above = [] if grid else [*above[-BLOCKS_OF_A_LEAD_IN:], block]
        result.append(
            replace(block, text=row.text, cells=row.cells, table=row.table, element=row.element)
            if row
            else block
        )
    return result


def _general_note(block: Block) -> str:
    """The sentence that gives a scale for all tables: "All amounts in this report are in £000"."""
    if block.table or block.role is Role.CODE or not _IN_A_SCALE.search(block.text):
        return ""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", block.text)
    return next((each for each in sentences if says("throughout", each) and is_scale_note(each)), "")


def _rows_under(above: list[Block], grid: Grid, general: str) -> Iterator[Block]:
    captions = [block.text for block in above[-2:] if (element_of(block.text) or "").startswith("Table")]
    note = lead_in(above) or (general if general and _takes_general_scale(grid) else "")
    if note or captions:
        caption = grid.caption or next(reversed(captions), None)
        grid = replace(grid, caption=caption, lead_in=f"{grid.lead_in} {note}")
        rows = (block for block in _row_blocks(grid, rows_of(grid.cells)) if block.table)
        yield from (replace(row, element=caption and element_of(caption)) for row in rows)


def _takes_general_scale(grid: Grid) -> bool:
    """Whether the document's scale applies: the table holds money, and states no scale of its own."""
    head = [cell.text for cell in grid.cells if cell.row < (grid.header_rows or 0)]
    if any(scale_in(text) or _IN_FULL.search(text) for text in [*head, grid.caption or "", grid.lead_in]):
        return False
    return any(names_money(text) for text in [grid.caption or "", *(cell.text for cell in grid.cells)])


def _is_form(rows: list[Row], grid: Grid) -> bool:
    """Whether a table is a form: two columns, with a name and its value in each row."""
    if not rows or any(len(row) != 2 or len(row[0].text) > LONGEST_FIELD_NAME for row in rows):
        return False
    is_figures = all(is_figure(value.text) for _, value in rows)
    return all(name.text.endswith(":") for name, _ in rows) or not (grid.header_rows or is_figures)


def _row_blocks(grid: Grid, rows: list[Row]) -> list[Block]:
    head, body = rows[: grid.header_rows], rows[grid.header_rows :]
    # A row that says only "(In millions)" is about the whole table, and no part of a column's name.
    notes = [row[0] for row in head if len(row) == 1 and row[0].text[0] == "(" and scale_in(row[0].text)]
    corner = [row[0] for row in head if row[0].col == 0 and scale_in(row[0].text)]
    scales = read_scales([*(cell.text for cell in notes + corner), grid.lead_in])
    headers: dict[int, list[GridCell]] = defaultdict(list)
    for cell in (cell for row in head for cell in row if cell not in notes + corner):
        for col in cell.cols:
            headers[col].append(cell)
    # "Years ended December 31," stands in the corner, but starts each column's header.
    if len(headers[0]) == 1 and says("period", headers[0][0].text):
        [start] = headers.pop(0)
        for stack in headers.values():
            stack.insert(0, start)
    blocks = [Block(cell.text) for cell in dict.fromkeys(notes + corner)]
    reaching: Row = []
    groups = group_labels(body)
    counted = counts(
        body, groups, {col: " ".join(each.text for each in headers[col]) for col in list(headers)}
    )
    for row, group in zip(body, groups, strict=True):
        reaching = sorted(
            [*row, *(each for each in reaching if row[0].row in each.rows)], key=lambda c: c.col
        )
        if len(reaching) == 1:  # a note or a subheading, to which the column's header does not apply
            blocks.append(Block(row[0].text))
        else:
            blocks.append(replace(_row(reaching, group, headers, scales, counted), table=grid))
    return _unused_headers(head, blocks) + blocks


def _unused_headers(head: list[Row], blocks: list[Block]) -> list[Block]:
    """Keep the headers of empty columns, as in a form that nobody has filled in."""
    unused = [cell.text for row in head for cell in row if not any(cell.text in each.text for each in blocks)]
    return [Block("; ".join(unused))] if unused else []


def _row(
    row: Row, group: str, headers: dict[int, list[GridCell]], scales: Scales, counted: set[Place]
) -> Block:
    text, cells = "", []
    for cell in row:
        header = _header(cell, headers[cell.col])
        is_amount = cell is not row[0] and (
            is_figure(_CURRENCY_CODE.sub("", cell.text)) or (cell.text.isdigit() and cell.col > 0)
        )
        place = cell.row, cell.col
        scale = scales.of(group, row[0].text, header, cell.text, place in counted) if is_amount else 1.0
        if text:
            text += "; "
        elif group:
            text = f"{group}; " if header else f"{group}: "
        text += f"{header}: " if header else ""
        cells.append(Cell(header, len(text), len(text) + len(cell.text), scale, place, place in counted))
        text += cell.text
    used = {cell.scale for cell in cells} - {1.0}
    if len(used) == 1 and not any(map(scale_in, [group, row[0].text, *(cell.header for cell in cells)])):
        return _with_scale_named(Block(text, Role.ROW, cells=tuple(cells), group=group), WORDS[used.pop()])
    return Block(text, Role.ROW, cells=tuple(cells), group=group)


def _with_scale_named(row: Block, word: str) -> Block:
    """Name the scale at the row's end, with the columns to which it applies if the row has counts too."""
    scaled = [cell.header for cell in row.cells if cell.scale != 1]
    is_partial = all(scaled) and any(cell.is_count and cell.scale == 1 for cell in row.cells)
    columns = f"{', '.join(scaled)} " if is_partial else ""
    return replace(row, text=f"{row.text} ({columns}in {word})")


def _header(cell: GridCell, above: list[GridCell]) -> str:
    """Join a cell's headers. Across several columns, those that they share, or else the first's."""
    shared = [each for each in above if cell.cols[-1] in each.cols] if cell.col_span > 1 else above
    return " ".join([each.text for each in shared or above])
