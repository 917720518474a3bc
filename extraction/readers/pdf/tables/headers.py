"""Tells an unruled table's header from its body, and finds the columns that each heading spans."""

from dataclasses import dataclass

from .....core.tables import GridCell
from ..drawing import Drawing, Rule
from .columns import Column, columns_of
from .phrases import Phrase, TextRow, area_of, joined, rules_between

MOST_HEADER_LINES = 9
LONGEST_HEADING_LINE = 13  # words


@dataclass
class _Heading:
    cols: range
    phrases: list[Phrase]  # from the top down
    top: TextRow


def count_header_lines(rows: list[TextRow], drawing: Drawing) -> int:
    prose = (number for number, row in enumerate(rows) if len(row.phrases[-1].words) > LONGEST_HEADING_LINE)
    return min(_lines_above_the_body(rows, drawing), next(prose, len(rows)))


def _lines_above_the_body(rows: list[TextRow], drawing: Drawing) -> int:
    area = area_of(rows)
    stub_end = min(row.phrases[1].left for row in rows if len(row.phrases) > 1)
    data = [number for number in range(len(rows)) if _is_data(rows, number, stub_end)]
    full = [rule for rule in drawing.across if rule.covers(area.left + 5, area.right - 5)]
    ruled = [
        number
        for number in range(1, min(MOST_HEADER_LINES + 1, len(rows)))
        if rules_between(rows[number - 1], rows[number], full) and any(row.has_cells for row in rows[:number])
    ]
    if len(data) < max(1, sum(row.has_cells for row in rows) / 4) or data[0] > MOST_HEADER_LINES + 3:
        return ruled[0] if ruled else 1
    count = data[0]
    if ruled and ruled[0] == count + 1 and len(data) > 2 and not _are_alike(rows[data[0]], rows[data[1]]):
        return ruled[0]
    while count and len(rows[count - 1].phrases) == 1 and rows[count - 1].left < stub_end - rows[count].size:
        count -= 1  # the label of a group, or the first line of a long one
    return min([count, *(number for number in ruled if _is_body(rows[number:count], stub_end))])


def _is_data(rows: list[TextRow], number: int, stub_end: float) -> bool:
    """Figures with a label, which may stand half a line higher or lower."""
    row = rows[number]
    level = [
        each
        for each in rows[max(0, number - 1) : number + 2]
        if abs(each.baseline - row.baseline) < 0.85 * row.size
    ]
    has_label = any(each.left < stub_end - row.size for each in level if each is row or not each.has_cells)
    return row.has_figures and has_label


def _are_alike(row: TextRow, other: TextRow) -> bool:
    return [phrase.is_figure for phrase in row.phrases] == [
        phrase.is_figure for phrase in other.phrases
    ] and (row.words[-1].is_bold == other.words[-1].is_bold)


def _is_body(rows: list[TextRow], stub_end: float) -> bool:
    return bool(rows) and len(rows[0].phrases) == 1 and rows[0].left < stub_end


def header_cells(
    rows: list[TextRow], beneath: TextRow, columns: list[Column], drawing: Drawing
) -> list[GridCell]:
    """Built from the bottom up: a line over the same columns as the one beneath is part of its cell."""
    headings: list[_Heading] = []
    for row, lower in reversed(list(zip(rows, [*rows[1:], beneath], strict=False))):
        rules = rules_between(row, lower, drawing.across)
        spans = [_span(phrase, row, rules, columns, headings) for phrase in row.phrases]
        for phrase, cols in zip(row.phrases, _without_overlaps(spans, row, columns), strict=True):
            under = next((each for each in reversed(headings) if set(each.cols) & set(cols)), None)
            is_ruled_off = any(rule.covers(phrase.left, phrase.right) for rule in rules)
            if under and under.cols == cols and (under.top is row or not is_ruled_off or len(cols) == 1):
                under.phrases.insert(sum(each in row.phrases for each in under.phrases), phrase)
                under.top = row
            else:
                headings.append(_Heading(cols, [phrase], row))
    return _stacked(headings[::-1])


def _span(
    phrase: Phrase, row: TextRow, rules: list[Rule], columns: list[Column], lower: list[_Heading]
) -> range:
    own = columns_of(phrase, columns)
    if own == range(1):
        return own
    for rule in [*(_underline(phrase, row, rules) if lower else []), *rules]:
        ruled = [number for number, column in enumerate(columns) if rule.start < column.middle < rule.end]
        shared = sum(rule.start < other.middle < rule.end for other in row.phrases)
        if rule.covers(phrase.left + 2, phrase.right - 2) and shared == 1 and ruled and ruled[0] > 0:
            return range(ruled[0], ruled[-1] + 1)
    if not lower:
        return own
    if share := _even_share(phrase, row, lower, columns):
        return share
    under = [each for each in lower if set(each.cols) & set(own)]
    nearest = [each for each in under if each.top is under[-1].top]
    is_ruled_off = any(rule.covers(phrase.left, phrase.right) for rule in rules)
    if len(nearest) == 1 and not is_ruled_off and _are_aligned(phrase, nearest[0].phrases[0]):
        return nearest[0].cols
    return _centred(phrase, own, row, columns)


def _underline(phrase: Phrase, row: TextRow, rules: list[Rule]) -> list[Rule]:
    """Join a line that is drawn in pieces, one for each column, if the phrase stands over its middle."""
    pieces = [
        rule
        for rule in rules
        if min(row.phrases, key=lambda each: abs(2 * each.middle - rule.start - rule.end)) is phrase
    ]
    if not pieces:
        return []
    start, end = min(rule.start for rule in pieces), max(rule.end for rule in pieces)
    return [Rule(pieces[0].at, start, end)] if abs(phrase.middle - (start + end) / 2) < row.size else []


def _are_aligned(phrase: Phrase, other: Phrase) -> bool:
    return (
        min(abs(phrase.left - other.left), abs(phrase.middle - other.middle), abs(phrase.right - other.right))
        < 3
    )


def _even_share(phrase: Phrase, row: TextRow, lower: list[_Heading], columns: list[Column]) -> range | None:
    """Over "2024 2025 2024 2025", each of two phrases heads one pair."""
    covered: set[int] = set()
    tops = []
    for heading in reversed(lower):
        if heading.top is not row and heading.cols[0] > 0 and covered.isdisjoint(heading.cols):
            tops.append(heading)
            covered.update(heading.cols)
    tops.sort(key=lambda heading: heading.cols[0])
    texts = [" ".join(each.text for each in heading.phrases) for heading in tops]
    share = len(tops) // len(row.phrases)
    if share < 2 or len(row.phrases) < 2 or texts != texts[:share] * len(row.phrases):
        return None
    first = share * row.phrases.index(phrase)
    cols = range(tops[first].cols.start, tops[first + share - 1].cols.stop)
    left, right = columns[cols[0]].left, columns[cols[-1]].right
    return cols if abs(phrase.middle - (left + right) / 2) < 0.17 * (right - left) else None


def _centred(phrase: Phrase, own: range, row: TextRow, columns: list[Column]) -> range:
    """The widest run of columns that has the phrase at its middle, and is no nearer to its neighbours."""
    free = [
        number
        for number, column in enumerate(columns)
        if number in own
        or (number and min(row.phrases, key=lambda each: abs(each.middle - column.middle)) is phrase)
    ]
    runs = [range(first, last + 1) for first in free if first <= own[0] for last in free if last >= own[-1]]

    def offset(run: range) -> float:
        return abs((columns[run[0]].left + columns[run[-1]].right) / 2 - phrase.middle)

    least = min(map(offset, runs))
    return max((run for run in runs if offset(run) <= least + row.size), key=len)


def _without_overlaps(spans: list[range], row: TextRow, columns: list[Column]) -> list[range]:
    """Narrow the headings that overlap. One with no free column keeps that under its middle."""
    kept = []
    for number, (cols, phrase) in enumerate(zip(spans, row.phrases, strict=True)):
        others = {col for other in spans[:number] + spans[number + 1 :] for col in other}
        free = [col for col in cols if col not in others]
        free = free or [min(cols, key=lambda col: abs(columns[col].middle - phrase.middle))]
        kept.append(range(free[0], free[-1] + 1))
    return kept


def _stacked(headings: list[_Heading]) -> list[GridCell]:
    """Stack headings into header cells. One with nothing beneath it reaches down to the body."""
    depths: dict[int, int] = {}
    levels: list[int] = []
    for heading in headings:
        levels.append(max(depths.get(col, 0) for col in heading.cols))
        depths.update(dict.fromkeys(heading.cols, levels[-1] + 1))
    cells = []
    for heading, level in zip(headings, levels, strict=True):
        is_last = all(depths[col] == level + 1 for col in heading.cols)
        height = max(depths.values()) - level if is_last else 1
        text = joined(phrase.text for phrase in heading.phrases)
        cells.append(GridCell(level, heading.cols[0], text, height, len(heading.cols)))
    return cells
