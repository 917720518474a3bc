"""Turns a document's tables into the rows that their nodes are written from."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import TypeAdapter

from ...core.ids import make_id
from ...core.tables import Table, TableCell
from ...core.text import shortened
from ..database import Row

# A property cannot hold a list of maps, so the cells are one JSON text.
CELLS = TypeAdapter(tuple[TableCell, ...])


def table_rows(document: str, tables: Sequence[Table]) -> list[Row]:
    return [
        {
            "id": make_id(document, "table", position),
            "document": document,
            "position": position,
            "name": shortened(table.caption or table.description),
            "caption": table.caption,
            "element": table.element,
            "description": table.description,
            "kind": table.kind.value,
            "page": table.page,
            "section": table.section,
            "box": table.box and list(table.box),
            "rows": table.rows,
            "columns": table.columns,
            "header_rows": table.header_rows,
            "cells": CELLS.dump_json(table.cells, exclude_defaults=True).decode(),
            "passages": [make_id(document, "passage", number) for number in table.passages],
        }
        for position, table in enumerate(tables)
    ]


def tables_by_mention(document: str, tables: Sequence[Table]) -> dict[int, list[str]]:
    found: dict[int, list[str]] = defaultdict(list)
    for position, table in enumerate(tables):
        for mention in {mention for cell in table.cells for mention in cell.mentions}:
            found[mention].append(make_id(document, "table", position))
    return found
