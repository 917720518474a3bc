import datetime

from evigraph.api import models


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
