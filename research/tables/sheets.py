"""A stored table as columns and records, and the tables that a question may be about."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ...core.tables import TableCell
from ...graph.tables.rows import CELLS
from ..answers.quotes import quote_at
from ..answers.results import Quote
from ..retrieval.index import Index
from ..retrieval.seeds import Question, fused

PASSAGES_SEARCHED = 12
MOST_TABLES = 8

Record = dict[int, TableCell]  # by column


@dataclass(frozen=True, eq=False)
class Sheet:
    index: Index
    document: str
    called: str  # its document's name and title, its sheet or section, and its caption
    header_rows: int
    passages: list[str]
    cells: tuple[TableCell, ...]

    @cached_property
    def headers(self) -> dict[int, str]:
        stacks: dict[int, list[str]] = {cell.col: [] for cell in self.cells}
        for cell in (each for each in self.cells if each.row < self.header_rows):
            for column in range(cell.col, cell.col + cell.col_span):
                stacks.setdefault(column, []).append(cell.text)
        return {column: " ".join(stacks[column]) for column in sorted(stacks)}

    @cached_property
    def records(self) -> list[Record]:
        """The rows of the body. A label that is merged over several belongs to each, and an amount to one."""
        rows: dict[int, Record] = defaultdict(dict)
        for cell in (each for each in self.cells if each.row >= self.header_rows):
            for row in range(cell.row, cell.row + (cell.row_span if cell.value is None else 1)):
                rows[row][cell.col] = cell
        return [rows[row] for row in sorted(rows) if len(rows[row]) > 1]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that mostly hold figures."""
        filled = {
            column: [each[column] for each in self.records if column in each] for column in self.headers
        }
        return [
            column
            for column, cells in filled.items()
            if 2 * sum(cell.value is not None for cell in cells) > len(cells)
        ]

    def quote(self, record: Record) -> Quote | None:
        """The line in which a passage gives the record."""
        wanted = [f": {cell.text}" if self.headers[column] else cell.text for column, cell in record.items()]
        for passage in self.index.passages(self.passages):
            for start, end in passage.sentences:
                line = f"{passage.text[start:end].partition(' (in ')[0]};"
                if sum(f"{text};" in line for text in wanted) >= max(2, len(wanted)):
                    return quote_at(passage, start, end)
        return None


def sheets_for(question: Question) -> list[Sheet]:
    """Find the current tables whose rows the search finds. One sheet's come in the order of their file."""
    index = question.index
    found = index.passages(list(fused(index, question.text))[:PASSAGES_SEARCHED])
    ids = [passage.id for passage in found if not question.is_outdated(passage)]
    rows = index.graph.read("answers/tables", passages=ids, limit=MOST_TABLES)
    return [Sheet(index, cells=CELLS.validate_json(row.pop("cells")), **row) for row in rows]
