"""Finds a table's columns from the white space that runs down between them."""

import statistics
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, pairwise

from .phrases import Phrase, TextRow, belong_together

# The share of a column's cells that may reach over into the next.
STRAYS = 0.25


@dataclass(frozen=True)
class Column:
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def find_columns(rows: list[TextRow]) -> list[Column]:
    phrases = [phrase for row in rows if len(row.phrases) > 1 for phrase in row.phrases]
    columns = _parted(phrases) if phrases else []
    # A centred heading and the figures beneath it may not overlap, but they never share a line.
    while pairs := [pair for pair in pairwise(columns) if not any(_fills_both(row, *pair) for row in rows)]:
        first, second = min(pairs, key=lambda pair: pair[1].left - pair[0].right)
        position = columns.index(first)
        columns[position : position + 2] = [Column(first.left, second.right)]
    return columns


def _parted(phrases: list[Phrase]) -> list[Column]:
    """Cut where the fewest phrases are in the way, and go on with each side."""
    edges = sorted([(phrase.left, 1) for phrase in phrases] + [(phrase.right, -1) for phrase in phrases])
    depths = list(accumulate(step for _, step in edges))
    clear = [edges[number][0] for number, depth in enumerate(depths[:-1]) if not depth]
    if clear:
        sides: list[list[Phrase]] = [[] for _ in range(len(clear) + 1)]
        for phrase in phrases:
            sides[bisect_left(clear, phrase.middle)].append(phrase)
        if sum(map(bool, sides)) > 1:
            return [column for side in sides if side for column in _parted(side)]
    before, after = list(accumulate(depths, max)), list(accumulate(reversed(depths), max))[::-1]
    gutters = [
        (depth, edges[number][0] - edges[number + 1][0], (edges[number][0] + edges[number + 1][0]) / 2)
        for number, depth in enumerate(depths[:-1])
        if depth <= STRAYS * min(before[number], after[number])
    ]
    if gutters:
        cut = min(gutters)[2]
        left, right = (
            [each for each in phrases if each.right <= cut],
            [each for each in phrases if each.left > cut],
        )
        if left and right:
            return _parted(left) + _parted(right)
    return [Column(edges[0][0], edges[-1][0])]


def _fills_both(row: TextRow, first: Column, second: Column) -> bool:
    return any(
        a.overlap(first.left, first.right) > 0 and b.overlap(second.left, second.right) > 0
        for a, b in pairwise(row.phrases)
    )


def columns_of(phrase: Phrase, columns: list[Column]) -> range:
    """Find the columns that a phrase reaches well into, or else the nearest."""
    for number, column in enumerate(columns):
        if column.left <= phrase.left and phrase.right <= column.right:
            return range(number, number + 1)
    overlaps = [phrase.overlap(column.left, column.right) for column in columns]
    reached = [
        number
        for number, (overlap, column) in enumerate(zip(overlaps, columns, strict=True))
        if overlap > 0.2 * min(column.right - column.left, phrase.right - phrase.left)
    ] or [overlaps.index(max(overlaps))]
    return range(reached[0], reached[-1] + 1)


def usual_space(rows: list[TextRow]) -> float:
    gaps = [b.left - a.right for row in rows for phrase in row.phrases for a, b in pairwise(phrase.words)]
    return statistics.median_low(
        [gap for gap in gaps if 0 < gap < 0.7 * rows[0].size] or [0.25 * rows[0].size]
    )


def cut_at_gutters(row: TextRow, columns: list[Column], space: float) -> list[Phrase]:
    """Split the phrases that cross a gutter, as close cells may have been taken for one."""
    phrases, is_data = [], any(phrase.is_number for phrase in row.phrases[1:])
    for phrase in row.phrases:
        words = phrase.words
        if len(words) == 1 or len(columns_of(phrase, columns)) == 1:
            phrases.append(phrase)
            continue
        cuts = [
            number
            for number, (a, b) in enumerate(pairwise(words), 1)
            if (
                b.left - a.right > 1.4 * space
                or (is_data and Phrase([a]).is_number and Phrase([b]).is_number)
            )
            and not belong_together(a, b)
            and columns_of(Phrase([a]), columns)[-1] < columns_of(Phrase([b]), columns)[0]
        ]
        phrases += [Phrase(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]
    return phrases
