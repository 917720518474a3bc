"""Dropping an index makes Neo4j plan every query again, which would cost the later tests a minute.

So this test has a file of its own: pytest-xdist runs the files with the fewest tests last.
"""

from evigraph.graph import schema


def test_a_migration_that_was_stopped_is_run_again(graph, open_workspace):
    database = graph._graph.database
    database.run("MATCH (s:EvigraphSchema) SET s.version = 0")
    database.run("DROP INDEX spelling_lookup")

    open_workspace().documents()

    assert database.run("MATCH (s:EvigraphSchema) RETURN s.version AS v") == [{"v": schema.VERSION}]
    assert database.run("SHOW INDEXES YIELD name WHERE name = 'spelling_lookup'")
