"""Puts the boxes of a slide in the order in which its audience reads them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from .blocks import Block, Role

# Frames are larger than their text, so neighbours may overlap by this share of their size.
SLACK = 0.15
LONGEST_LABEL_WORDS = 5

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Box:
    blocks: list[Block]
    across: Span = (0, 0)
    down: Span = (0, 0)

    @property
    def has_figure(self) -> bool:
        return any(character.isdigit() for block in self.blocks for character in block.text)


def in_reading_order(boxes: list[Box]) -> list[Block]:
    """Order a slide's boxes from the top down, but column by column where they stand in columns."""
    stretches: list[list[Box]] = []
    for row in _parted([box for box in boxes if box.blocks], _down):
        if (
            stretches
            and min(len(_parted(each, _across)) for each in (stretches[-1], stretches[-1] + row)) > 1
        ):
            stretches[-1] += row
        else:
            stretches.append(row)
    return [block for stretch in stretches for block in _read_stretch(stretch)]


def _read_stretch(boxes: list[Box]) -> list[Block]:
    rows, columns = _parted(boxes, _down), _parted(boxes, _across)
    if len(columns) == 1:
        return [block for box in sorted(boxes, key=lambda box: box.down[0]) for block in box.blocks]
    if len(rows) == 1:
        return [block for column in columns for block in in_reading_order(column)]
    groups = columns if _reads_downward(rows, columns) else rows
    is_keyed = _parts_words_from_figures(rows if groups is columns else columns)
    ordered = map(in_reading_order, groups)
    return [block for blocks in ordered for block in (_with_label(blocks) if is_keyed else blocks)]


def _reads_downward(rows: list[list[Box]], columns: list[list[Box]]) -> bool:
    """Whether to read column by column."""
    # A figure goes with its label. Where that does not tell, boxes go with their nearer neighbours.
    by_rows, by_columns = _parts_words_from_figures(rows), _parts_words_from_figures(columns)
    if by_rows != by_columns:
        return by_rows
    is_grid = len({len(column) for column in columns}) == 1
    return not is_grid or len(columns) > len(rows) or _gap(columns, _across) >= _gap(rows, _down)


def _parts_words_from_figures(groups: list[list[Box]]) -> bool:
    kinds = [{box.has_figure for box in group} for group in groups if len(group) > 1]
    return {True} in kinds and {False} in kinds


def _with_label(blocks: list[Block]) -> list[Block]:
    """Join a label to its figure, as in "Porto: 45 staff", since they say nothing apart."""
    is_short = all(
        len(each.text.split()) <= LONGEST_LABEL_WORDS and each.role is Role.PARAGRAPH for each in blocks
    )
    if len(blocks) != 2 or not is_short:
        return blocks
    label, figure = sorted(blocks, key=lambda block: any(map(str.isdigit, block.text)))
    if len(figure.text) < 3 and figure is blocks[0]:  # the number of a step
        return blocks
    return [replace(label, text=f"{label.text.rstrip(':')}: {figure.text}", role=Role.FIELD)]


def _gap(groups: list[list[Box]], span: Callable[[Box], Span]) -> float:
    return min(
        min(span(box)[0] for box in after) - max(span(box)[1] for box in before)
        for before, after in pairwise(groups)
    )


def _parted(boxes: list[Box], span: Callable[[Box], Span]) -> list[list[Box]]:
    """Split boxes into rows or columns, wherever no box is in the way."""
    groups: list[list[Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: span(box)[0]):
        start, end = span(box)
        slack = SLACK * (end - start)
        if start + slack > reach:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, end - slack)
    return groups


def _across(box: Box) -> Span:
    return box.across


def _down(box: Box) -> Span:
    return box.down
