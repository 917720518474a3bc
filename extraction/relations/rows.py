"""Relations that a table's row states through its column headers."""

import re
from collections.abc import Iterator

from ...core.extraction import EntityType, Relation
from ..entities.names import Occurrence
from ..readers.blocks import Cell
from .edges import Edge, Line
from .wording import COLUMN_RULES

_ROLE_HEADER = re.compile(r"(?i)^(?:role|(?:job )?title|position)$")
_STAFF_HEADER = re.compile(r"(?i)reports? to|manager|department|employee")
_VALUES = (EntityType.MONEY, EntityType.DATE, EntityType.DOCUMENT)


def row_edges(line: Line) -> Iterator[Edge]:
    cells = line.sentence.block.cells
    filled = [(cell, name) for cell in cells for name in line.within(cell.start, cell.end)]
    subject = next((name for cell, name in filled if _is_subject(line, cell, name)), None)
    if subject is None:
        return
    role = next((_value(line, cell) for cell in cells if _ROLE_HEADER.match(cell.header.strip())), None)
    has_employer = False
    for cell, name in filled:
        for rule in COLUMN_RULES:
            if rule.fits(line.type_of(subject), line.type_of(name)) and rule.patterns["header"].search(
                cell.header
            ):
                labels = {Relation.WORKS_AT: role, Relation.RELATED_TO: f"has {cell.header.strip().lower()}"}
                has_employer |= rule.relation is Relation.WORKS_AT
                yield Edge(
                    subject.mention,
                    rule.relation,
                    name.mention,
                    line.sentence,
                    0.9,
                    labels.get(rule.relation),
                )
                break
    is_staff = line.type_of(subject) is EntityType.PERSON and any(
        _STAFF_HEADER.search(c.header) for c in cells
    )
    if is_staff and role and not has_employer and line.names.owner is not None:
        yield Edge(subject.mention, Relation.WORKS_AT, line.names.owner, line.sentence, 0.7, role)


def _is_subject(line: Line, cell: Cell, name: Occurrence) -> bool:
    """A name that fills one of the first two cells. One inside a description is not the row's subject."""
    is_whole = len(name.span.text) >= len(_value(line, cell)) - 1
    return is_whole and cell in line.sentence.block.cells[:2] and line.type_of(name) not in _VALUES


def _value(line: Line, cell: Cell) -> str:
    return line.sentence.block.text[cell.start : cell.end].strip()
