"""A long ingest first makes its new documents searchable, and then finishes them."""

import pytest

from evigraph.graph.documents.listing import list_documents
from evigraph.ingest import pipeline
from evigraph.ingest.sources.source import Failure

POLICY = (
    "# Travel policy\n\nDate: 1 May {year}\n\nAna Ruiz works at Acme Corp. "
    "Staff must book their trips through the travel desk. The hotel allowance is €{euros} a night."
)


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.setattr(pipeline, "DOCUMENTS_FOR_A_FIRST_PASS", 2)
    write("travel-2024.md", POLICY.format(year=2024, euros=150))
    return write("travel-2025.md", POLICY.format(year=2025, euros=165)).parent


def stop_after_the_first_pass(graph, folder):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pipeline, "save", stop)
        graph.ingest(folder)


def statuses(graph):
    return {each.name: each.status for each in list_documents(graph._graph, offset=0, limit=9)}


def test_a_stopped_ingest_answers_says_that_it_is_unfinished_and_resumes(graph, folder, snapshot):
    stop_after_the_first_pass(graph, folder)

    answer = graph.ask("What is the hotel allowance?")
    assert "165" in answer.answer
    assert "no names, tables or findings yet: 2" in answer.warnings[0]
    assert set(statuses(graph).values()) == {"unfinished"}

    graph.rebuild()
    assert [each.status for each in graph.ingest(folder)] == ["added", "added"]
    assert set(statuses(graph).values()) == {"ready"}
    assert not graph.ask("What is the hotel allowance?").warnings
    resumed = snapshot(graph)
    assert "CONTRADICTS" in str(resumed)
    graph.ingest(folder, force=True)  # in one pass, as none is new
    assert snapshot(graph) == resumed


def test_a_good_version_stays_until_its_successor_is_whole(graph, folder, write, snapshot):
    graph.ingest(write("budget.md", "The budget for Project Heron is €2 million."))
    write("budget.md", "The budget for Project Heron is €3 million.")

    stop_after_the_first_pass(graph, folder)

    assert statuses(graph)["budget.md"] == "ready"
    assert "€2 million" in graph.search("Heron", 1, mode="keyword")[0].text
    graph.remove("travel-2024.md", "travel-2025.md")
    assert "through the travel desk" not in str(snapshot(graph))


def test_a_document_that_fails_in_the_second_pass_leaves_the_graph(graph, folder, monkeypatch):
    read = pipeline._read

    def crashing(sources, settings, password, finish=True):
        for each in read(sources, settings, password, finish):
            crashes = finish and each and each.name == "travel-2025.md"
            yield Failure(each.key, each.name, "Its reader crashed.") if crashes else each

    monkeypatch.setattr(pipeline, "_read", crashing)

    graph.ingest(folder)

    assert statuses(graph) == {"travel-2024.md": "ready", "travel-2025.md": "failed"}
    assert [(hit.document, hit.superseded_by) for hit in graph.search("hotel")] == [("travel-2024.md", [])]
