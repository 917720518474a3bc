"""Each promise that evigraph makes, on the examples and in a real Neo4j."""

import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from evigraph.core.extraction import Relation
from evigraph.ingest import jobs
from evigraph.ingest.sources.files import discover
from evigraph.providers.local import ranking, tagger

STATED_TYPES = "|".join(Relation)


def test_every_finding_leads_to_a_quote_that_stands_in_its_passage(company):
    rows = company.query(
        "MATCH (d:Document {workspace: $workspace})-[:STATES]->(f) "
        "OPTIONAL MATCH (f)-[:CITES]->(c)-[:IN]->(p)<-[:CONTAINS]-(d) RETURN d.name AS name, c, p"
    )

    assert len(rows) > 50
    for row in rows:
        citation = row["c"]
        assert row["p"]["text"][citation["start"] : citation["end"]] == citation["quote"]
        assert "page" in citation or not row["name"].endswith(".pdf")


def test_every_stated_relationship_has_a_quote_and_each_type_occurs(company):
    rows = company.query(
        f"MATCH ({{workspace: $workspace}})-[r:{STATED_TYPES}]->() RETURN type(r) AS type, COUNT {{ "
        "MATCH (c:Citation)-[:IN]->(p) WHERE c.id IN r.citations AND p.text CONTAINS c.quote } AS quotes"
    )

    assert all(row["quotes"] > 0 for row in rows)
    assert {row["type"] for row in rows} == set(Relation)


def test_without_evidence_there_is_no_answer(company):
    answer = company.ask("Who is the chief executive of Zephyr Airlines?")

    assert (answer.answer, answer.text, answer.citations) == (None, "I didn't find that.", [])


def test_order_removal_and_rebuild_leave_no_trace(graph, example_folder, snapshot):
    files = sorted(example_folder.iterdir())
    a, b = files[::2], files[1::2]
    graph.ingest(*a)
    only_a = snapshot(graph)

    graph.ingest(*b)
    both = snapshot(graph)
    graph.rebuild()
    assert snapshot(graph) == both != only_a

    graph.remove(*b)
    assert snapshot(graph) == only_a

    graph.remove(*a)
    for file in reversed(files):
        graph.ingest(file)
    assert snapshot(graph) == both


def cache_size(home):
    with closing(sqlite3.connect(home / "model-cache.sqlite")) as cache:
        return cache.execute("SELECT count(*) FROM outputs").fetchone()[0]


@pytest.mark.parametrize("how", ["removed", "replaced"])
def test_nothing_returns_a_text_that_is_gone(graph, write, snapshot, how):
    home = graph.settings.home
    graph.ingest(write("kept.md", "Ana Ruiz works at Acme Corp."))
    entries = cache_size(home)
    secret = write("secret.md", "Thrumbold Quince works at Acme Corporation. Thrumbold Quince earns €9,000.")
    graph.ingest(secret)
    assert "Thrumbold" in str(snapshot(graph))

    if how == "removed":
        graph.remove(secret)
    else:
        graph.ingest(write("secret.md", "Withdrawn."))

    assert "thrumbold" not in str(snapshot(graph)).lower()
    assert not any("Thrumbold" in hit.text for hit in graph.search("Thrumbold Quince"))
    assert not any(b"Thrumbold" in file.read_bytes() for file in home.glob("files/**/*") if file.is_file())
    assert cache_size(home) == entries + (how == "replaced")


def test_disagreement_is_shown_with_both_quotes(company):
    answer = company.ask("What is the budget for Project Kestrel?")

    assert "disagree" in answer.text
    quotes = " ".join(citation.quote for citation in answer.citations)
    assert "4.2 million" in quotes
    assert "5.1M" in quotes


def test_all_four_links_are_found_and_run_from_later_to_earlier(company):
    rows = company.query(
        "MATCH (a:Document {workspace: $workspace})-[:STATES]->()-[r]->(:Finding)<-[:STATES]-(b) "
        "RETURN type(r) AS type, a.date >= b.date AS is_later"
    )

    assert {row["type"] for row in rows} == {"AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES"}
    assert all(row["is_later"] is not False for row in rows)


def test_answers_prefer_the_newer_version_and_the_older_stays(company, needs_reader):
    answer = company.ask("What is the hotel allowance?")

    assert "165" in answer.answer
    assert answer.citations[0].document == "travel-policy-2025.md"
    [old] = company.search("hotel allowance", 1, documents=["travel-policy-2024.md"])
    assert old.superseded_by == ["travel-policy-2025.md"]


def test_nothing_leaves_the_machine(company, example_folder, monkeypatch):
    company.ask("Who chairs the board?")  # downloads are over after this
    hosts = set()
    real_lookup = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *rest, **options: hosts.add(host) or real_lookup(host, *rest, **options),
    )
    company.close()

    [source] = discover([example_folder / "kestrel-charter.docx"])
    jobs.prepare(source, company.settings, None)
    company.ask("Where is the supplier for Project Kestrel based?")

    assert hosts == {"127.0.0.1"}


def test_no_model_runs_twice_for_the_same_text(company, example_folder, tmp_path, monkeypatch):
    def forbidden(*_):
        raise AssertionError("a model ran")

    monkeypatch.setattr(ranking, "load_encoder", forbidden)
    monkeypatch.setattr(tagger, "load_encoder", forbidden)
    [copy] = discover([shutil.copy(example_folder / "supply-agreement.pdf", tmp_path)])

    document = jobs.prepare(copy, company.settings.model_copy(update={"workspace": "elsewhere"}), None)

    assert len(document.embeddings) == len(document.extraction.passages) > 0


def test_a_stopped_run_resumes_and_ends_in_the_same_graph(graph, example_folder, snapshot, monkeypatch):
    def stop(outcome):
        raise KeyboardInterrupt

    monkeypatch.setattr("evigraph.ingest.pipeline.PASSAGES_A_TRANSACTION", 1)
    with pytest.raises(KeyboardInterrupt):
        graph.ingest(example_folder, on_outcome=stop)
    monkeypatch.undo()

    statuses = [outcome.status for outcome in graph.ingest(example_folder)]
    resumed = snapshot(graph)

    assert sorted(statuses) == ["added"] * 11 + ["unchanged"]
    graph.ingest(example_folder, force=True)
    assert snapshot(graph) == resumed
