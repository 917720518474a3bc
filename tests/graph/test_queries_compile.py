"""Every query compiles on the oldest Neo4j. `make check-oldest` runs this alone, in about a minute."""

import os

import pytest

from evigraph import cypher
from evigraph.api import DatabaseError

pytestmark = pytest.mark.skipif(
    os.environ.get("EVIGRAPH_TEST_NEO4J") != "oldest",
    reason="It is about Neo4j 5.26. Run `make check-oldest`.",
)


def statements(graph):
    for report in graph.reports():
        yield from ((f"reports/{report.name}", form) for form in (report.query, report.graph_query) if form)
    for file in sorted(cypher.FOLDER.rglob("*.cypher")):
        text = file.read_text(encoding="utf-8")
        # Each of those in Cypher 25 has a plain twin, which older servers are given.
        if file.parent.name != "reports" and not file.stem.endswith("_filtered"):
            name = file.relative_to(cypher.FOLDER).as_posix()
            yield from ((name, statement) for statement in text.split(";\n") if statement.strip())


def test_every_query_compiles(graph):
    database, failures = graph._graph.database, {}

    for name, statement in statements(graph):
        try:
            database.run(f"EXPLAIN {statement}")
        except DatabaseError as error:
            failures[name] = str(error)

    assert database.version == (5, 26)
    assert not failures, "\n\n".join(f"{name}: {error}" for name, error in failures.items())
