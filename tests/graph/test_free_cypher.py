import datetime

import pytest
from neo4j.vector import Vector

from evigraph.api import UsageError
from evigraph.graph.database import plain


def test_a_reading_query_gets_the_workspace_and_gives_plain_values(graph):
    rows = graph.query("RETURN $workspace AS w, date('2025-03-01') AS day, $n + 1 AS n", {"n": 1})

    assert rows == [{"w": graph.settings.workspace, "day": datetime.date(2025, 3, 1), "n": 2}]
    assert {"label": "EvigraphSchema"} in graph.query("CALL db.labels()")


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Person)",
        "MATCH (n) DETACH DELETE n",
        "CALL db.createLabel('X')",
        "CREATE INDEX FOR (n:X) ON (n.y)",
        "SHOW USERS",
        "SHOW SETTINGS",
        "TERMINATE TRANSACTION 'neo4j-transaction-0'",
        "CALL dbms.listConfig()",
        "CALL db.info()",
        "RETURN [x IN [1] | COLLECT { CALL db.info() YIELD name RETURN name }] AS hidden",
        "RETURN [x IN [1] | COLLECT { call/**/db.info() YIELD name RETURN name }] AS hidden",
        "LOAD CSV FROM 'file:///rows.csv' AS row RETURN row",
        "PROFILE CREATE (:Person)",
        "this is no Cypher",
    ],
)
def test_anything_but_reading_the_graph_is_refused(graph, query):
    with pytest.raises(UsageError):
        graph.query(query)


def test_a_vector_is_a_list_and_a_date_beyond_pythons_is_refused_with_the_fix(graph):
    with pytest.raises(UsageError, match="toString"):
        graph.query("RETURN date('+99999-01-01') AS day")

    assert plain(Vector([1, 2], "i8")) == [1, 2]
