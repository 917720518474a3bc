"""Tables whose cells are boxed in by lines."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, product

from .....core.tables import GridCell
from ..drawing import Area, Drawing, Rule
from ..lines import Word
from .phrases import TextRow, joined, text_rows

# In points: how near two lines must come to meet, and the least width or height of a cell.
REACH = 3.0
NARROWEST_CELL = 4.5
MOST_RULES = 1_000

Place = tuple[int, int]


@dataclass
class Lattice:
    """Lines that cross or touch each other."""

    across: list[Rule]
    down: list[Rule]

    @property
    def area(self) -> Area:
        xs = [x for rule in self.across for x in (rule.start, rule.end)]
        ys = [y for rule in self.down for y in (rule.start, rule.end)]
        return Area(min(xs), min(ys), max(xs), max(ys))


def lattices(drawing: Drawing) -> list[Lattice]:
    found: list[Lattice] = []
    if len(drawing.across) + len(drawing.down) > MOST_RULES:
        return found
    for rule in drawing.down:
        lattice = Lattice([each for each in drawing.across if _meet(each, rule)], [rule])
        for other in [other for other in found if not set(other.across).isdisjoint(lattice.across)]:
            found.remove(other)
            lattice = Lattice(sorted({*lattice.across, *other.across}), lattice.down + other.down)
        found.append(lattice)
    return [lattice for lattice in found if len(lattice.across) > 1 and _has_inner_wall(lattice)]


def _meet(across: Rule, down: Rule) -> bool:
    return (
        across.start - REACH <= down.at <= across.end + REACH
        and down.start - REACH <= across.at <= down.end + REACH
    )


def _has_inner_wall(lattice: Lattice) -> bool:
    """Whether a vertical line runs inside it, as none does in a mere frame."""
    area = lattice.area
    return any(area.left + 2 * REACH < rule.at < area.right - 2 * REACH for rule in lattice.down)


def boxed_cells(lattice: Lattice, words: list[Word]) -> list[GridCell] | None:
    """Read each box as a cell. None if boxes hold several cells, as where only the columns are ruled."""
    area = lattice.area
    xs = _edges([area.left, area.right, *(rule.at for rule in lattice.down)])
    ys = _edges([area.top, area.bottom, *(rule.at for rule in lattice.across)])
    boxes = _boxes(lattice, xs, ys)
    contents: dict[tuple[int, int, int, int], list[Word]] = defaultdict(list)
    for word in words:
        row = bisect_right(ys, word.baseline - 0.3 * word.size, 1, len(ys) - 1) - 1
        col = bisect_right(xs, (word.left + word.right) / 2, 1, len(xs) - 1) - 1
        contents[boxes[row, col]].append(word)
    lines = {box: rows for box, inside in contents.items() if (rows := text_rows(inside))}
    figures = [_count_figures(rows) for rows in lines.values()]
    if sum(count for count in figures if count > 1) > max(3, 0.3 * sum(figures)):
        return None
    return [
        GridCell(row, col, joined(line.text for line in rows), height, width, _indent(rows[0], xs[col]))
        for (row, col, height, width), rows in sorted(lines.items())
    ]


def _count_figures(rows: list[TextRow]) -> int:
    """Count the figures in a box. One in brackets beneath another belongs to it."""
    phrases = [
        phrase
        for row in rows
        for phrase in row.phrases
        if not (row is not rows[0] and phrase.text[0] in "([")
    ]
    figures = sum(phrase.is_figure and any(map(str.isdigit, phrase.text)) for phrase in phrases)
    return figures if figures >= len(phrases) / 2 else 0


def _indent(row: TextRow, edge: float) -> float:
    return round((row.left - edge) / 3)


def _edges(places: list[float]) -> list[float]:
    """Sort the places of lines into edges. A double line is one edge."""
    ordered = sorted(places)
    return [ordered[0], *(place for before, place in pairwise(ordered) if place - before > NARROWEST_CELL)]


def _boxes(lattice: Lattice, xs: list[float], ys: list[float]) -> dict[Place, tuple[int, int, int, int]]:
    """Map each square of the lattice to the row, column, height and width of its box."""
    rows, cols = max(1, len(ys) - 1), max(1, len(xs) - 1)
    walls, floors = _drawn(lattice.down, xs, ys), _drawn(lattice.across, ys, xs)
    boxes: dict[Place, tuple[int, int, int, int]] = {}
    for row, col in product(range(rows), range(cols)):
        if (row, col) in boxes:
            continue
        right, bottom = col + 1, row + 1
        while right < cols and (right, row) not in walls and (row, right) not in boxes:
            right += 1
        while bottom < rows and not any(
            (bottom, each) in floors or (each > col and (each, bottom) in walls) for each in range(col, right)
        ):
            bottom += 1
        for place in product(range(row, bottom), range(col, right)):
            boxes[place] = row, col, bottom - row, right - col
    return boxes


def _drawn(rules: list[Rule], edges: list[float], crossing: list[float]) -> set[Place]:
    """Which stretches of which edges have a line."""
    middles = [(start + end) / 2 for start, end in pairwise(crossing)]
    return {
        (bisect_right(edges, rule.at) - 1, stretch)
        for rule in rules
        for stretch, middle in enumerate(middles)
        if rule.start <= middle <= rule.end
    }
