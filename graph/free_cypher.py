"""Runs Cypher that a user wrote, if all that it does is read the graph."""

from collections.abc import Iterator, Mapping
from typing import Any

import neo4j
from neo4j import exceptions

from ..core.errors import UsageError
from .database import Graph, Row, plain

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


def run_read_only(graph: Graph, query: str, parameters: Mapping[str, Any]) -> Iterator[Row]:
    """Rows come as the server sends them, and $workspace is bound."""
    bound = {**parameters, "workspace": graph.workspace}
    text: Any = query
    with graph.database.session(default_access_mode=neo4j.READ_ACCESS) as session:
        try:
            _check(session.run("EXPLAIN " + text, bound).consume())
            for record in session.run(text, bound):
                yield {key: plain(value) for key, value in record.items()}
        except exceptions.ClientError as error:
            raise UsageError(f"Neo4j refuses the query: {error.message}") from None


def _check(summary: neo4j.ResultSummary) -> None:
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
