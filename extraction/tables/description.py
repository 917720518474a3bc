"""Says what kind of table it is, and in one line what it holds."""

import re
from collections import Counter
from collections.abc import Sequence

from ...core.tables import CellType, TableCell, TableKind
from ...core.text import shortened
from .scales import WORDS
from .wording import says

NAMES_GIVEN = 3
_ROWS = re.compile(r"(\d[\d,]*) rows? \(")
# Of the cells beside the first column.
NOTABLE_SHARE = 0.15


def kind_of(body: Sequence[TableCell], headers: Sequence[str], title: str) -> TableKind:
    values = [cell for cell in body if cell.col > 0]
    types = Counter(cell.type for cell in values)
    named, notable = " ".join([title, *headers]), max(1, NOTABLE_SHARE * len(values))
    dates = sum(cell.type is CellType.DATE for cell in body)
    if dates >= notable and dates > types[CellType.CURRENCY] and says("schedule", named):
        return TableKind.SCHEDULE
    if sum(says("tick", cell.text) for cell in values) >= 2 * notable:
        return TableKind.COMPARISON
    has_figures = types[CellType.NUMBER] + types[CellType.PERCENT] > len(values) / 2
    if types[CellType.CURRENCY] >= notable or (has_figures and says("financial", named)):
        return TableKind.FINANCIAL
    return TableKind.COMPARISON if len(headers) > 1 and says("comparison", named) else TableKind.OTHER


def described(title: str, labels: Sequence[str], headers: Sequence[str], scale: float) -> str:
    """Describe a table, as in: Costs: 12 rows (Crane; Wall; …) by Item; Budget, in thousands."""
    rows = f"{len(labels):,} row{'s' * (len(labels) != 1)} ({_some(labels)})"
    content = f"{rows} by {_some(headers)}" if headers else rows
    content += f", in {WORDS[scale]}" if scale in WORDS else ""
    return f"{shortened(title, 100).rstrip(':.')}: {content}" if title else content


def with_rows_added(description: str, rest: str) -> str:
    """The description of a table, once it has the rows of the other too."""
    own, more = (next(_ROWS.finditer(each)) for each in (description, rest))
    count = int(own[1].replace(",", "")) + int(more[1].replace(",", ""))
    return f"{description[: own.start()]}{count:,} rows ({description[own.end() :]}"


def _some(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    shown = [shortened(name, 40) for name in distinct[:NAMES_GIVEN]]
    return "; ".join(shown + ["…"] * (len(distinct) > NAMES_GIVEN))
