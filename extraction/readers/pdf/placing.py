"""Sets a PDF's tables among its paragraphs, each with its caption and with the notes that stand above it."""

from dataclasses import replace
from itertools import takewhile

from ....core.tables import Grid
from ...tables.structure import settled
from ..blocks import Block, Role
from ..tables import BLOCKS_OF_A_LEAD_IN, grid_blocks, lead_in

FOOT_OF_A_PAGE = 0.75


def with_rows(parts: list[Block | Grid]) -> list[Block]:
    """`parts` are a whole document's, in reading order."""
    blocks: list[Block] = []
    since_table: list[Block] = []
    previous: Grid | None = None
    waiting = parts[::-1]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Block):
            blocks.append(part)
            since_table += [part] if part.role is not Role.FURNITURE else []
            continue
        near = [block for block in since_table[-BLOCKS_OF_A_LEAD_IN:] if _may_lead(block, part, since_table)]
        grid = replace(part, lead_in=lead_in(near))
        if previous and not since_table:  # nothing stands between the two, so the same notes hold
            grid = replace(grid, lead_in=previous.lead_in)
        if previous and _follows_a_break(grid, previous, since_table):
            grid = _continued(grid, previous)
        element = _take_caption(near, waiting, part.page)
        rows = grid_blocks(replace(grid, caption=element and element.text))
        # The caption has its place on the page already.
        blocks += [
            block for block in rows if not (element and not block.cells and block.text in element.text)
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


def _continued(grid: Grid, previous: Grid) -> Grid:
    """With the header of the table before it, if it has none, and as many columns."""
    (titles, own), (_, before) = settled(grid), settled(previous)
    widths = {max((cell.cols.stop for cell in each.cells), default=0) for each in (own, before)}
    height = before.header_rows or 0
    if titles or own.header_rows or len(widths) > 1:
        return grid
    header = takewhile(lambda cell: cell.row < height, before.cells)
    moved = (replace(cell, row=cell.row + height) for cell in own.cells)
    return replace(grid, cells=(*header, *moved), header_rows=height, lead_in=previous.lead_in)
