"""Lists a workspace's tables, and reads one with its cells."""

import datetime
from dataclasses import dataclass

from ...core.errors import NotFoundError, UsageError
from ...core.ids import make_id
from ...core.tables import CellType, Precision, TableCell, TableKind
from ..database import Graph
from ..paging import Page, read_page
from .rows import CELLS

SHORTEST_ID = 6


@dataclass(frozen=True)
class TableSummary:
    id: str
    document: str
    document_id: str
    page: int | None
    section: str | None
    element: str | None
    caption: str | None
    kind: TableKind
    description: str
    rows: int
    columns: int


@dataclass(frozen=True)
class CellEntity:
    id: str
    name: str
    type: str


@dataclass(frozen=True)
class LinkedCell:
    row: int
    col: int
    row_span: int
    col_span: int
    text: str
    type: CellType
    value: float | None
    currency: str | None
    date: datetime.date | None
    precision: Precision | None
    entities: list[CellEntity]


@dataclass(frozen=True)
class TableDetails(TableSummary):
    header_rows: int
    box: list[float] | None
    passages: list[str]
    cells: list[LinkedCell]


def list_tables(
    graph: Graph,
    text: str | None,
    kind: str | None,
    document: str | None,
    entity: str | None,
    offset: int,
    limit: int,
) -> Page[TableSummary]:
    if kind is not None and kind.lower() not in list(TableKind):
        raise UsageError(f"A table's kind is one of {', '.join(TableKind)}, and not {kind}.")
    filters = {"text": text, "kind": kind and kind.lower(), "document": document, "entity": entity}
    page = read_page(graph, "tables/list", offset, limit, **filters)
    return page.holding([TableSummary(kind=TableKind(row.pop("kind")), **row) for row in page])


def read_table(graph: Graph, reference: str) -> TableDetails:
    """Read a table by its id, or by enough of the start of it."""
    found = graph.read("tables/by_id", id=reference) if len(reference) >= SHORTEST_ID else []
    if not found:
        raise NotFoundError(f"No table has the id {reference}. `evigraph tables list` gives the ids.")
    if len(found) > 1:
        raise UsageError(f"The ids of several tables start with {reference}. Give more of it.")
    table = found[0]["table"]
    entities = {each["mention"]: CellEntity(**each["entity"]) for each in found[0]["entities"]}
    cells = [_linked(cell, table["document_id"], entities) for cell in CELLS.validate_json(table["cells"])]
    return TableDetails(**table | {"kind": TableKind(table["kind"]), "cells": cells})


def _linked(cell: TableCell, document: str, entities: dict[str, CellEntity]) -> LinkedCell:
    mentions = (make_id(document, "mention", position) for position in cell.mentions)
    named = dict.fromkeys(entities[mention] for mention in mentions if mention in entities)
    return LinkedCell(**cell.shown(), entities=list(named))
