import os
import re
import socket

import pytest

from evigraph.api import DatabaseError, UsageError
from evigraph.graph.database import supported_version


@pytest.fixture
def own_server(server, open_workspace, tmp_path):
    """The shared server, reached as a user's own would be."""

    def connect(**overrides):
        password = server.password_file.read_text() if server.managed else os.environ["NEO4J_PASSWORD"]
        access = {"neo4j_uri": server.bolt, "neo4j_password": password}
        return open_workspace(home=tmp_path, **access | overrides)

    return connect


@pytest.fixture
def database(graph):
    return graph._graph.database


def test_with_a_uri_that_server_is_used_and_none_is_started(own_server, write, tmp_path):
    graph = own_server()

    graph.ingest(write("note.txt", "The ferry leaves at noon."))

    assert graph.search("ferry")[0].document == "note.txt"
    assert not (tmp_path / "neo4j").exists()
    with pytest.raises(UsageError, match="server of your own"):
        graph.db_stop()


def test_by_a_routing_address_each_read_names_the_write_before_it(own_server, server, caplog):
    """One server cannot lag behind itself, so this looks at what the driver sends."""
    graph = own_server(neo4j_uri=server.bolt.replace("bolt:", "neo4j:"))

    def bookmarks_of_a_read():
        caplog.clear()
        with caplog.at_level("DEBUG", "neo4j"):
            graph.members()
        return re.findall(r"C: RUN .*Member.*'bookmarks': (\[.+?\])", caplog.text)

    before = bookmarks_of_a_read()
    graph.add_member("Maria")
    after = bookmarks_of_a_read()

    assert before and after and before != after


def test_a_wrong_password_or_database_is_named(own_server):
    with pytest.raises(DatabaseError, match="refuses the password"):
        own_server(neo4j_password="wrong").documents()
    with pytest.raises(DatabaseError, match="no database called sales"):
        own_server(neo4j_database="sales").documents()


def test_an_unreachable_server_is_named(own_server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(DatabaseError, match=f"{uri} is unreachable"):
            own_server(neo4j_uri=uri).documents()
    with pytest.raises(DatabaseError, match="should look like bolt://"):
        own_server(neo4j_uri="http://127.0.0.1").documents()


def test_a_server_older_than_5_26_is_refused():
    assert supported_version("Neo4j/5.26.30") < supported_version("Neo4j/2026.08.1")
    with pytest.raises(DatabaseError, match=r"5\.20\.0, and evigraph needs Neo4j 5\.26"):
        supported_version("Neo4j/5.20.0")


def test_a_database_from_a_newer_release_is_refused(database, open_workspace):
    database.run("MATCH (s:EvigraphSchema) SET s.version = s.version + 1")
    try:
        with pytest.raises(DatabaseError, match="newer evigraph"):
            open_workspace().documents()
    finally:
        database.run("MATCH (s:EvigraphSchema) SET s.version = s.version - 1")


def test_a_database_in_which_others_use_our_labels_is_not_taken_over(database, open_workspace):
    database.run("MATCH (s:EvigraphSchema) SET s:SetAside REMOVE s:EvigraphSchema")
    database.run("CREATE (:Person:Theirs {name: 'A customer'})")
    try:
        with pytest.raises(DatabaseError, match=r"did not make.*Person"):
            open_workspace().documents()
        assert database.run("MATCH (s:EvigraphSchema) RETURN s") == []
    finally:
        database.run("MATCH (n:Theirs) DELETE n")
        database.run("MATCH (s:SetAside) SET s:EvigraphSchema REMOVE s:SetAside")
