"""Relations that a table's row states through its column headers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.extraction import EntityType, Relation, Tenure
from ..entities.names import Occurrence
from ..language.dates import find_dates, last_day
from ..readers.blocks import Cell
from .edges import Edge, Line, post_edge
from .wording import COLUMN_RULES

_ROLE_HEADER = re.compile(r"(?i)^(?:role|(?:job )?title|position)$")
_TENURE_HEADER = re.compile(
    r"(?i)(?:date )?(?:from|since|start|joined|appointed|term|period"
    r"|(?P<until>to|until|end|left|resigned))(?: date)?"
)
_VALUES = (EntityType.MONEY, EntityType.DATE, EntityType.DOCUMENT)


def row_edges(line: Line) -> Iterator[Edge]:
    cells = line.sentence.block.cells
    filled = [(cell, name) for cell in cells for name in line.within(cell.start, cell.end)]
    subject = next((name for cell, name in filled if _is_subject(line, cell, name)), None)
    if subject is None:
        return
    role = next((_value(line, cell) for cell in cells if _ROLE_HEADER.match(cell.header.strip())), None)
    tenure = _tenure(line) if line.type_of(subject) is EntityType.PERSON else Tenure()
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
                    tenure if rule.relation is Relation.WORKS_AT else Tenure(),
                )
                break
    if line.type_of(subject) is EntityType.PERSON and role and not has_employer:
        # A table in minutes lists guests too.
        employer = line.names.owner if line.names.body is None else None
        if "chair" in role.lower() and line.names.body is not None:
            employer = line.names.body
        confidence = (
            0.9 if employer is None else 0.7
        )  # the row states the role, and only implies the employer
        yield replace(post_edge(subject.mention, employer, line.sentence, confidence, role), tenure=tenure)


def _tenure(line: Line) -> Tenure:
    """Read a post's dates from columns such as From and To."""
    days = {}
    for cell in line.sentence.block.cells:
        dates = [each.value for each in find_dates(_value(line, cell))]
        column = _TENURE_HEADER.fullmatch(cell.header.strip())
        if column and dates and not column["until"]:
            days["since"] = dates[0].start
        if column and dates and (column["until"] or len(dates) == 2):
            days["until"] = last_day(dates[-1])
    return Tenure(days.get("since"), days.get("until"))


def _is_subject(line: Line, cell: Cell, name: Occurrence) -> bool:
    """Whether a name is the row's subject: it fills one of the first two cells."""
    is_whole = len(name.span.text) >= len(_value(line, cell)) - 1
    return is_whole and cell in line.sentence.block.cells[:2] and line.type_of(name) not in _VALUES


def _value(line: Line, cell: Cell) -> str:
    return line.sentence.block.text[cell.start : cell.end].strip()
