"""Sets a PDF's tables among its paragraphs, each with its caption and with the notes that stand above it."""

from collections import Counter
from dataclasses import replace

from ....core.tables import Grid
from ...language.marks import with_notes_apart
from ...tables.structure import is_figure, settled
from ...tables.wording import says
from ..blocks import Block, Role
from ..tables import BLOCKS_OF_A_LEAD_IN, grid_blocks, lead_in

FOOT_OF_A_PAGE = 0.75


def with_rows(parts: list[Block | Grid]) -> list[Block]:
    """Turn each table among a whole document's `parts` into blocks for its rows."""
    blocks: list[Block] = []
    since_table: list[Block] = []
    previous: Grid | None = None
    waiting = parts[::-1]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Block):
            blocks.append(part)
            is_between = part.role is not Role.FURNITURE and not says("continued", part.text)
            since_table += [part] if is_between else []
            continue
        near = [block for block in since_table[-BLOCKS_OF_A_LEAD_IN:] if _may_lead(block, part, since_table)]
        grid = replace(part, lead_in=lead_in(near))
        if previous and not since_table:  # nothing stands between the two, so the same notes hold
            grid = replace(grid, lead_in=previous.lead_in)
        if previous and _follows_a_break(grid, previous, since_table):
            grid = _continued(grid, previous, is_adjacent=not since_table)
        element = _take_caption(near, waiting, part.page)
        rows = grid_blocks(replace(grid, caption=element and element.text))
        # The caption has its place on the page already.
        blocks += [
            block
            for block in rows
            if not (element and not block.cells and block.text in with_notes_apart(element.text))
        ]
        blocks += [element] if element and element not in near else []
        previous, since_table = grid, []
    return blocks


def _may_lead(block: Block, grid: Grid, since_table: list[Block]) -> bool:
    return block.page == grid.page or block is since_table[-1]


def _take_caption(above: list[Block], waiting: list[Block | Grid], page: int | None) -> Block | None:
    for block in reversed(above):
        if _is_caption(block, page):
            return block
    beneath = waiting[-1] if waiting else None
    if isinstance(beneath, Block) and _is_caption(beneath, page):
        waiting.pop()
        return beneath
    return None


def _is_caption(block: Block, page: int | None) -> bool:
    return (
        block.page == page and block.element is not None and not block.element.startswith(("Figure", "Chart"))
    )


def _follows_a_break(grid: Grid, previous: Grid, between: list[Block]) -> bool:
    """The one ends its page, but for some notes, and the other starts the next."""
    is_at_the_foot = not between or (previous.box is not None and previous.box[3] > FOOT_OF_A_PAGE)
    is_next = grid.page == (previous.page or 0) + 1
    return is_next and is_at_the_foot and all(block.page == previous.page for block in between)


def _continued(grid: Grid, previous: Grid, is_adjacent: bool) -> Grid:
    """Mark a table as the rest of the one before, if it has as many columns, and that header or none."""
    (titles, own), (_, before) = settled(grid), settled(previous)
    header = tuple(cell for cell in before.cells if cell.row < (before.header_rows or 0))
    first = [cell.text for cell in own.cells if cell.row < (own.header_rows or 0)]
    if first == [cell.text for cell in header] and _width(own) == _width(before):
        return replace(grid, is_continued=is_adjacent, lead_in=grid.lead_in or previous.lead_in)
    is_aligned = _is_aligned(grid, previous)
    # Where lines give the columns, one that is empty on this page still counts.
    rest = grid if is_aligned and grid.header_rows is None and _width(previous) == _width(before) else own
    fits = _width(rest) == _width(before) or (rest is grid and _width(rest) < _width(before))
    has_header = (titles or own.header_rows) and not (is_aligned and is_adjacent and _starts_with_data(own))
    if has_header or not fits:
        return grid
    height = before.header_rows or 0
    moved = (replace(cell, row=cell.row + height) for cell in rest.cells)
    return replace(
        grid, cells=(*header, *moved), header_rows=height, lead_in=previous.lead_in, is_continued=True
    )


def _width(grid: Grid) -> int:
    return max((cell.cols.stop for cell in grid.cells), default=0)


def _is_aligned(grid: Grid, previous: Grid) -> bool:
    edges = zip((grid.box or ())[::2], (previous.box or ())[::2], strict=True)
    return all(abs(own - other) < 0.005 for own, other in edges)


def _starts_with_data(grid: Grid) -> bool:
    """Whether the first row is data. A true header has words over figures or dates."""
    rows = max(cell.row for cell in grid.cells)
    first = {cell.col: _kind_of(cell.text) for cell in grid.cells if cell.row == 0}
    beneath = Counter((cell.col, _kind_of(cell.text)) for cell in grid.cells if cell.row > 0)
    return all(first.get(col) == kind for (col, kind), count in beneath.items() if count > rows / 2)


def _kind_of(text: str) -> tuple[bool, bool]:
    return is_figure(text), any(map(str.isdigit, text))
