"""Finds tables by period in plain text, such as an income statement that was copied out of a PDF.

Only spaces part their columns, so a table is taken only where its header names the period of every column.
"""

import re
from collections.abc import Iterator

from ...core.tables import Grid, GridCell
from ..tables.scales import is_scale_note
from ..tables.wording import says
from .lines import squeezed

LONGEST_LABEL = 130
LONGEST_LINE = 400
MOST_LABELS_IN_A_RUN = 3
# In words. A longer line without a colon is more often the start of a wrapped label.
LONGEST_BARE_SUBHEADING = 4
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_HEADER_PART = re.compile(
    r"(?P<span>(?i:(?:\w+ (?:months|weeks)|(?:fiscal )?years?|quarters?) end(?:ed|ing)|as (?:of|at)))"
    rf"|(?P<day>{_MONTH} \d\d?\b,?|\d\d? {_MONTH})"
    r"|(?P<note>\((?i:unaudited|[^()]*\bin (?:thousand|million|billion)s[^()]*)\))"
    r"|(?P<column>\b(?:19|20)\d\d\b|(?:[$%] ?)?\bChange\b)"
)
_LAST_FIGURE = re.compile(r"(?:^| )((?:[$€£¥] ?)?(?:\(\d[\d,.]*%?\)|[-−]?\d(?:[\d,.]*\d)?|[—–-])(?: ?%)?)$")
_NOTE_MARKS = re.compile(r"(?:\(\d\) ?)*")

Row = list[str]  # its label, and its figures unless it is a subheading


def split_at_statements(text: str) -> Iterator[str | Grid]:
    """The text between the tables, and the tables, in order."""
    lines = text.split("\n")
    start = at = 0
    while at < len(lines):
        body = _header_end(lines, at)
        header = squeezed(" ".join(lines[at:body]))
        columns = _columns(header)
        rows, end = _rows(lines, body, len(columns)) if columns else ([], body)
        if rows:
            yield "\n".join(lines[start:at])
            yield from _parts(header, "note")
            yield _grid(columns, rows)
            start = end
        at = max(end, at + 1)
    yield "\n".join(lines[start:])


def _header_end(lines: list[str], at: int) -> int:
    while at < len(lines) and _is_header(lines[at]):
        at += 1
    return at


def _is_header(line: str) -> bool:
    return len(line) <= LONGEST_LINE and not _HEADER_PART.sub("", squeezed(line)).strip()


def _columns(header: str) -> list[str]:
    """Rebuild each column's header."""
    # A copy may give the header line by line or column by column, but each kind of part keeps its order.
    spans, days, names = (_parts(header, kind) for kind in ("span", "day", "column"))
    years = [position for position, name in enumerate(names) if name.isdecimal()]
    if len(days) not in (0, 1, len(spans), len(years)) or len(years) < 2:
        return []
    # Nothing says where one span ends, unless all compare the same periods.
    if not (_repeats(names, len(spans)) and (len(days) < len(years) or _repeats(days, len(spans)))):
        return []
    for turn, position in enumerate(years):
        names[position] = f"{_over(days, turn, len(years))} {names[position]}"
    columns = [f"{_over(spans, position, len(names))} {name}" for position, name in enumerate(names)]
    return columns if len(set(columns)) == len(columns) else []


def _parts(header: str, kind: str) -> list[str]:
    return [part[0] for part in _HEADER_PART.finditer(header) if part[kind]]


def _repeats(parts: list[str], times: int) -> bool:
    return times < 2 or parts == parts[: len(parts) // times] * times


def _over(parts: list[str], position: int, count: int) -> str:
    """Pick the part above this column, of parts that share `count` columns equally."""
    return parts[position * len(parts) // count] if parts else ""


def _rows(lines: list[str], start: int, width: int) -> tuple[list[Row], int]:
    """The rows beneath a header, and the number of the line after the last."""
    rows: list[Row] = []
    labels: list[str] = []
    end = start
    for number in range(start, len(lines)):
        line = squeezed(lines[number])
        if not line:
            continue
        label, *figures = _parted(line, width)
        if _is_header(line) or len(labels) > MOST_LABELS_IN_A_RUN or _ends_a_table(label, figures):
            break
        if labels and _goes_on(labels[-1], label):
            label = f"{labels.pop()} {label}".strip()
        if figures:
            rows += [*([each] for each in labels), [label, *figures]]
            labels, end = [], number + 1
        else:
            labels.append(label)
    return rows, end


def _goes_on(above: str, label: str) -> bool:
    """Whether a label is the second line of the one above."""
    return not label or label.split()[0].islower() or says("unfinished", above[-100:])


def _parted(line: str, width: int) -> Row:
    """Split a line into its label and figures. One with too few figures is all label."""
    label, figures = line, []
    while len(line) <= LONGEST_LINE and len(figures) < width and (last := _LAST_FIGURE.search(label)):
        label = label[: last.start()]
        figures.insert(0, last[1].replace(" ", ""))
    return [label, *figures] if len(figures) == width else [line]


def _ends_a_table(label: str, figures: list[str]) -> bool:
    """Whether a line ends the table: it is prose, or its figures cannot be given their columns."""
    last = _LAST_FIGURE.search(label)
    has_spare_figure = last is not None and not _NOTE_MARKS.fullmatch(last[1]) and not _is_numbering(label)
    is_prose = not figures and (label.endswith(".") or is_scale_note(label))
    return has_spare_figure or is_prose or len(label) > LONGEST_LABEL


def _is_numbering(label: str) -> bool:
    """Whether a label ends in a number that is no figure, as "Level 1" and "Notes due 2030" do."""
    return re.search(r"(?i)\b(?:level|note|tier|class|due|in) \d+$|, \d{4}$", label) is not None


def _grid(columns: list[str], rows: list[Row]) -> Grid:
    cells = [GridCell(0, col, name) for col, name in enumerate(columns, start=1)]
    for number, (label, *figures) in enumerate(rows, start=1):
        # Reaching across the table makes it the label of the rows beneath.
        is_subheading = not figures and len(label.split()) <= LONGEST_BARE_SUBHEADING
        cells.append(GridCell(number, 0, label, col_span=len(columns) + 1 if is_subheading else 1))
        cells += [GridCell(number, col, figure) for col, figure in enumerate(figures, start=1)]
    return Grid(tuple(cells), header_rows=1)
