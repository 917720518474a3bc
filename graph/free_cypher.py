"""Runs Cypher that a user or a model wrote, if all that it does is read the graph."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import neo4j
from neo4j import exceptions

from ..core.errors import UsageError
from .database import Graph, Row, plain
from .subgraphs import Subgraph, subgraph_of

# A read transaction lets these through: they read files, URLs or settings, or end others' work.
REFUSED_OPERATORS = ("LoadCSV", "Show", "Terminate")
ALLOWED_PROCEDURES = frozenset(
    {
        "db.index.fulltext.queryNodes",
        "db.index.vector.queryNodes",
        "db.labels",
        "db.propertyKeys",
        "db.relationshipTypes",
        "db.schema.nodeTypeProperties",
        "db.schema.relTypeProperties",
        "db.schema.visualization",
    }
)


@dataclass(frozen=True)
class Caps:
    rows: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[Row]
    truncated: bool  # there were more than the cap


def run_read_only(graph: Graph, query: str, parameters: Mapping[str, Any]) -> Iterator[Row]:
    """Rows come as the server sends them, and $workspace is bound."""
    with _running(graph, query, parameters, None) as result:
        yield from map(_row, result)


def read_rows(graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps) -> Rows:
    columns, records, truncated = _capped(graph, query, parameters, caps)
    return Rows(columns, [_row(record) for record in records], truncated)


def read_subgraph(graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps) -> Subgraph:
    """The nodes and relationships in the rows, as Neo4j Browser would draw them."""
    _, records, truncated = _capped(graph, query, parameters, caps)
    return subgraph_of(graph, records, truncated)


def check_query(graph: Graph, query: str, parameters: Mapping[str, Any]) -> None:
    """Raises UsageError if it would not be run. It is only planned."""
    with _reading(graph, None) as transaction:
        _check(transaction, query, {**parameters, "workspace": graph.workspace})


def _capped(
    graph: Graph, query: str, parameters: Mapping[str, Any], caps: Caps
) -> tuple[list[str], list[neo4j.Record], bool]:
    with _running(graph, query, parameters, caps.seconds) as result:
        records = list(islice(result, caps.rows))
        return list(result.keys()), records, result.peek() is not None


@contextmanager
def _running(
    graph: Graph, query: Any, parameters: Mapping[str, Any], seconds: float | None
) -> Iterator[neo4j.Result]:
    bound = {**parameters, "workspace": graph.workspace}
    with _reading(graph, seconds) as transaction:
        _check(transaction, query, bound)
        yield transaction.run(query, bound)


@contextmanager
def _reading(graph: Graph, seconds: float | None) -> Iterator[neo4j.Transaction]:
    """It is never committed, so rows beyond a cap are not computed."""
    with graph.database.session(default_access_mode=neo4j.READ_ACCESS) as session:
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


def _check(transaction: neo4j.Transaction, query: Any, parameters: dict[str, Any]) -> None:
    summary = transaction.run("EXPLAIN " + query, parameters).consume()
    if summary.query_type != "r" or summary.plan is None:
        raise UsageError("Only queries that read the graph are run. Use `ingest` and `remove` to change it.")
    for operator, details in _operators(summary.plan):
        if operator.startswith(REFUSED_OPERATORS):
            raise UsageError(f"Only queries that read the graph are run, and this one uses {operator}.")
        procedure = details.partition("(")[0]
        if operator == "ProcedureCall" and procedure not in ALLOWED_PROCEDURES:
            allowed = ", ".join(sorted(ALLOWED_PROCEDURES))
            raise UsageError(f"The procedure {procedure} is not allowed. These are: {allowed}.")


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"].partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _operators(child)


def _row(record: neo4j.Record) -> Row:
    return {key: plain(value) for key, value in record.items()}
