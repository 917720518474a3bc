import datetime

import pytest

from evigraph.api import ConflictError, models


def test_typed_objects_follow_the_relationships(company):
    audit = company.nodes(models.Document).get(name="safety-audit.docx")

    [author] = audit.authors.all()

    assert isinstance(author, models.Person)
    assert [manager.name for manager in author.reports_to] == ["Helen Marsh"]
    assert author.authored.relationship(audit).citations


def test_dates_can_be_read_and_filtered(company):
    older = company.nodes(models.Document).filter(date__lt=datetime.date(2025, 1, 1))

    assert "travel-policy-2024.md" in {document.name for document in older}
    assert all(document.date.year < 2025 for document in older)


def test_every_node_of_the_examples_has_a_class(company):
    for model in (
        models.Passage,
        models.Finding,
        models.Citation,
        models.Mention,
        models.Statement,
        models.Entity,
    ):
        [row] = company.query(f"MATCH (n:{model.__label__} {{workspace: $workspace}}) RETURN count(n) AS n")
        assert len({node.uid for node in company.nodes(model).all()}) == row["n"] > 0


def test_a_second_database_cannot_take_the_nodes_of_one_that_is_open(graph, open_elsewhere, server, write):
    graph.ingest(write("ferry.txt", "The ferry sails at noon."))
    # By another address, the tests' one server passes for a second.
    other = open_elsewhere(neo4j_uri=server.bolt.replace("bolt://", "neo4j://"))
    ferry = graph.nodes(models.Document).get(name="ferry.txt")

    with pytest.raises(ConflictError, match="one database at a time"):
        other.nodes(models.Document)
    other.close()
    ferry.title = "Timetable"
    ferry.save()

    assert graph.document("ferry.txt").title == "Timetable"
