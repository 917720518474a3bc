"""Runs Cypher that a user or a model wrote, if all that it does is read the graph."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import neo4j
from neo4j import exceptions

from ..core.errors import UsageError
from .database import Graph, Row, plain
from .query_plans import require_documents_only, require_reading
from .subgraphs import Subgraph, subgraph_of
from .topics.listing import refresh_for

MOST_BYTES = 10_000_000
# The server sends this many rows at a time, also those beyond a cap.
ROWS_A_FETCH = 50


@dataclass(frozen=True)
class Caps:
    """A query's limits. With a cap on the time comes one on the rows' bytes: both protect a server."""

    rows: int | None = None
    seconds: float | None = None
    documents_only: bool = False  # a member wrote it, and must not see members, keys, jobs or alerts


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[Row]
    truncated: bool  # there were more than the cap


def run_read_only(graph: Graph, query: str, parameters: Mapping[str, Any]) -> Iterator[Row]:
    """Run a read-only query with $workspace bound, and yield its rows as the server sends them."""
    with _running(graph, query, parameters, Caps()) as result:
        yield from map(_row, result)


def read_rows(graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps) -> Rows:
    columns, records, truncated = _capped(graph, query, parameters, caps)
    return Rows(columns, [_row(record) for record in records], truncated)


def read_subgraph(graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps) -> Subgraph:
    """The nodes and relationships in the rows, as Neo4j Browser would draw them."""
    _, records, truncated = _capped(graph, query, parameters, caps)
    return subgraph_of(graph, records, truncated)


def check_query(graph: Graph, query: str, parameters: Mapping[str, Any]) -> None:
    """Plan a query, and raise UsageError if it would not be run."""
    with _reading(graph, Caps()) as transaction:
        _check(transaction, query, {**parameters, "workspace": graph.workspace}, Caps())


def _capped(
    graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps
) -> tuple[list[str], list[neo4j.Record], bool]:
    with _running(graph, query, parameters, caps) as result:
        columns, records, size = list(result.keys()), [], 0
        for record in islice(result, caps.rows):
            size += _size(record) if caps.seconds else 0
            if size > MOST_BYTES and not records:
                raise UsageError(f"The query's first row has over {MOST_BYTES // 10**6} MB. Narrow it.")
            if size > MOST_BYTES:
                return columns, records, True
            records.append(record)
        return columns, records, result.peek() is not None


def _size(record: neo4j.Record) -> int:
    return len(json.dumps(_row(record), default=str))


@contextmanager
def _running(graph: Graph, query: Any, parameters: Mapping[str, Any], caps: Caps) -> Iterator[neo4j.Result]:
    bound = {**parameters, "workspace": graph.workspace}
    refresh_for(graph, query)
    with _reading(graph, caps) as transaction:
        _check(transaction, query, bound, caps)
        yield transaction.run(query, bound)


@contextmanager
def _reading(graph: Graph, caps: Caps) -> Iterator[neo4j.Transaction]:
    """Open a transaction that is never committed, so that rows beyond a cap are not computed."""
    seconds, fetched = caps.seconds, {"fetch_size": ROWS_A_FETCH} if caps.rows else {}
    with graph.database.session(default_access_mode=neo4j.READ_ACCESS, **fetched) as session:
        try:
            with closing(session.begin_transaction(timeout=seconds)) as transaction:
                yield transaction
        except exceptions.BrokenRecordError:
            raise UsageError(
                "The query gives a value, such as a date, that Python cannot hold. Use toString()."
            ) from None
        except exceptions.Neo4jError as error:
            if "TimedOut" in (error.code or "") and seconds:
                raise UsageError(f"The query was stopped after {seconds:g} s. Narrow it.") from None
            if isinstance(error, exceptions.ClientError) or "Memory" in (error.code or ""):
                raise UsageError(f"Neo4j refuses the query: {error.message}") from None
            raise


def _check(transaction: neo4j.Transaction, query: Any, parameters: dict[str, Any], caps: Caps) -> None:
    summary = transaction.run("EXPLAIN " + query, parameters).consume()
    if summary.query_type != "r" or summary.plan is None:
        raise UsageError("Only queries that read the graph are run. Use `ingest` and `remove` to change it.")
    require_reading(query, summary.plan)
    if caps.documents_only:
        require_documents_only(summary.plan)


def _row(record: neo4j.Record) -> Row:
    return {key: plain(value) for key, value in record.items()}
