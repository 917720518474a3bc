"""Runs a report, and tells whether its `limit` has cut it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...core.sheets import as_text
from ..database import Graph, Row
from ..exploration.names import respelled
from ..free_cypher import Caps, Rows, read_rows, read_subgraph
from ..subgraphs import Subgraph
from .definition import Report

_ENDS_IN_ITS_LIMIT = re.compile(r"(?i)\bLIMIT\s+\$limit\s*$")
_IDS = re.compile(r"(?:[0-9a-f]{32}(?:, )?)*")
_LARGEST_INTEGER = 2**63 - 1


def values_for(graph: Graph, report: Report, given: Mapping[str, Any]) -> Row:
    """Give each parameter's value, with names as the documents write them."""
    values = report.bind(given)
    names = [each.name for each in report.parameters if each.type == "name"]
    return values | {name: respelled(graph, values[name]) for name in names}


def report_rows(graph: Graph, report: Report, given: Mapping[str, Any], caps: Caps) -> Rows:
    return read_rows(graph, report.query, *_limited(report.query, values_for(graph, report, given), caps))


def report_graph(graph: Graph, report: Report, given: Mapping[str, Any], caps: Caps) -> Subgraph:
    query = report.form(as_graph=True)
    return read_subgraph(graph, query, *_limited(query, values_for(graph, report, given), caps))


def hash_columns(rows: list[Row]) -> set[str]:
    """The columns that hold nothing but ids. A screen leaves them out, and a file keeps them."""
    named = [name for row in rows[:1] for name in row if name.endswith(("_id", "_ids"))]
    return {name for name in named if all(_IDS.fullmatch(as_text(row[name])) for row in rows)}


def _limited(query: str, values: Row, caps: Caps) -> tuple[Row, Caps]:
    """Raise a query's limit by one row, which shows whether there are more."""
    limit = values.get("limit")
    if not (isinstance(limit, int) and limit < _LARGEST_INTEGER and _ENDS_IN_ITS_LIMIT.search(query)):
        return values, caps
    return values | {"limit": limit + 1}, replace(caps, rows=min(limit, caps.rows or limit))
