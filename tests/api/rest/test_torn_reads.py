"""A commit during a query leaves nulls in its rows. They are put in here, as a race seldom comes on cue."""

import secrets

import pytest

from evigraph.graph.database import Graph

MINUTES = "# Minutes\n\nAna Ruiz works at Acme Corp. Acme Corp is based in Lisbon."


@pytest.fixture(scope="module")
def client(join):
    client = join()
    client.upload({"minutes.md": MINUTES})
    return client


@pytest.fixture
def tear(monkeypatch, open_workspace):
    """The next readings of a query come back as those of deleted nodes do. Gives how many are left."""

    writer = open_workspace()

    def arrange(query, times=1, with_a_commit=True):
        left, read = [query] * times, Graph.read

        def torn(graph, name, /, **parameters):
            rows = read(graph, name, **parameters)
            if name not in left or not rows:
                return rows
            left.pop()
            if with_a_commit:
                writer.add_member(secrets.token_hex(4))
            return [row | dict.fromkeys(row.keys() - {"id"}) for row in rows]

        monkeypatch.setattr(Graph, "read", torn)
        return left

    return arrange


@pytest.mark.parametrize(
    ("path", "body", "query"),
    [
        ("search", {"query": "Where is Ana Ruiz's employer?"}, "search/hop"),
        ("ask", {"question": "What is said of Lisbon and Ana Ruiz?"}, "search/passages"),
        ("check", {"claim": "Acme Corp is based in Lisbon."}, "search/passages"),
        ("tools/vector_search", {"arguments": {"query": "Lisbon"}}, "search/passages"),
    ],
)
def test_a_question_that_a_commit_tears_gets_the_undisturbed_reply(client, tear, path, body, query):
    undisturbed = client.post(f"/v1/{path}", json=body).json()
    left = tear(query)

    reply = client.post(f"/v1/{path}", json=body)

    assert (reply.status_code, reply.json(), left) == (200, undisturbed, [])


def test_so_does_a_route_that_only_reads(client, tear):
    path = f"/entities/{client.items('/entities', name='Ana')[0]['id']}"
    undisturbed = client.read(path)
    left = tear("exploration/entity")

    assert (client.read(path), left) == (undisturbed, [])


@pytest.mark.parametrize(("times", "with_a_commit"), [(100, True), (1, False)])
def test_a_fault_that_comes_every_time_or_without_a_commit_is_not_hidden(client, tear, times, with_a_commit):
    client.graph.documents()  # its connection has now seen the earlier tests' commits
    tear("search/hop", times, with_a_commit)

    with pytest.raises((TypeError, AttributeError)):
        client.graph.search("Where is Ana Ruiz's employer?")
