import re

import pytest

from evigraph import cypher
from evigraph.api import NotFoundError, UsageError
from evigraph.core.extraction import Relation
from evigraph.graph.exploration import connections

FILES = {
    "staff.md": "# Staff\n\nMaria Ortiz reports to John Smith. John Smith reports to Helen Marsh. "
    "Peter Novak reports to John Smith. Helen Marsh works at Acme Corporation.",
    "charter.md": "# Charter\n\nDate: 3 March 2025\n\nThe budget for Project Heron is €4.2 million.",
    "minutes.md": "# Minutes\n\nDate: 9 July 2025\n\nProject Heron has a budget of €5.1M. "
    "Project Osprey has a budget of €5.1M.",
}


@pytest.fixture(scope="module")
def firm(open_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph = open_workspace()
    graph.ingest(folder)
    return graph


def names(nodes):
    return [node.name for node in nodes]


def test_entities_are_filtered_and_paged_without_gaps(firm):
    pages = [firm.entities(type="person", offset=offset, limit=3) for offset in (0, 3)]

    assert sorted(names([*pages[0], *pages[1]])) == [
        "Helen Marsh",
        "John Smith",
        "Maria Ortiz",
        "Peter Novak",
    ]
    assert pages[1].total == 4
    assert names(firm.entities("PROJECT")) == ["Project Heron", "Project Osprey"]
    assert names(firm.entities("project", document="charter.md")) == ["Project Heron"]


def test_the_most_salient_come_first_and_amounts_and_dates_only_when_asked_for(firm):
    listed = firm.entities().items

    assert listed[0].name == "Project Heron"
    assert [each.salience for each in listed] == sorted((each.salience for each in listed), reverse=True)
    assert not {"MONEY", "DATE"} & {each.type for each in listed}
    assert firm.entities(type="money").total > 0


def test_an_entity_is_shown_with_quotes_that_stand_in_their_passages(firm):
    heron = firm.entity("project heron")

    assert sorted(each.document for each in heron.named_in) == ["charter.md", "minutes.md"]
    assert [each.type for each in heron.relationships] == ["BUDGET", "BUDGET"]
    for evidence in [each.evidence[0] for each in heron.relationships] + [f.evidence for f in heron.findings]:
        [row] = firm.query("MATCH (p:Passage {id: $id}) RETURN p.text AS text", {"id": evidence.passage})
        assert row["text"][evidence.start : evidence.end] == evidence.quote
    assert firm.entity(heron.id) == heron


def test_a_neighbourhood_grows_with_its_depth_and_says_when_it_is_cut(firm):
    assert names(firm.neighbourhood("Maria Ortiz").nodes) == ["Maria Ortiz", "John Smith"]
    whole = firm.neighbourhood("Maria Ortiz", depth=3)
    assert (len(whole.nodes), len(whole.relationships), whole.truncated) == (5, 4, False)
    assert len(firm.neighbourhood("Maria Ortiz", depth=3, types=["reports_to"]).relationships) == 3

    cut = firm.neighbourhood("Maria Ortiz", depth=3, limit=2)
    assert (cut.relationships, cut.truncated) == (whole.relationships[:2], True)


def test_a_path_gives_a_quote_for_each_step(firm):
    [path] = firm.paths("Maria Ortiz", "Acme Corporation")

    assert names(path.nodes) == ["Maria Ortiz", "John Smith", "Helen Marsh", "Acme Corporation"]
    assert path.relationships[1].evidence[0].quote == "John Smith reports to Helen Marsh."
    assert firm.paths("Maria Ortiz", "Acme Corporation", depth=2) == []


def test_a_neighbourhood_stops_at_a_hub_and_a_path_goes_through_it(firm, monkeypatch):
    monkeypatch.setattr(connections, "HUB_RELATIONSHIPS", 2)

    around = firm.neighbourhood("Maria Ortiz", depth=3)

    assert (names(around.nodes), around.truncated) == (["Maria Ortiz", "John Smith"], True)
    [path] = firm.paths("Maria Ortiz", "Peter Novak")
    assert names(path.nodes) == ["Maria Ortiz", "John Smith", "Peter Novak"]


@pytest.mark.parametrize(
    "query",
    [f"exploration/{name}" for name in ("neighbours", "paths", "relationships_of")]
    + [f"drawings/{name}" for name in ("main_entities", "neighbours", "nodes", "relationships")],
)
def test_a_walk_knows_every_type_of_stated_relationship(query):
    lists = re.findall(r"\[r?:([A-Z_|]+)\]", cypher.load(query))

    assert {frozenset(each.split("|")) for each in lists} == {frozenset(Relation)}


def test_an_equal_amount_joins_nothing(firm):
    assert firm.paths("Project Osprey", "€5.1M")
    assert firm.paths("Project Osprey", "Project Heron") == []
    assert "Project Heron" not in names(firm.neighbourhood("Project Osprey", depth=3).nodes)


def test_a_contradiction_shows_in_findings_cross_references_related_documents_and_totals(firm):
    [conflict] = firm.cross_references("contradicts", entity="Project Heron")
    [related] = firm.related_documents("charter.md")

    assert (conflict.later.evidence.document, conflict.earlier.evidence.document) == (
        "minutes.md",
        "charter.md",
    )
    assert firm.findings(disputed=True, document="charter.md").items == [conflict.earlier]
    assert firm.cross_references(document="staff.md").total == 0
    assert (related.document, related.contradictions) == ("minutes.md", 1)
    assert names(related.shared_entities) == ["Project Heron"]
    totals = firm.statistics()
    assert (totals.documents, totals.cross_references_by_type) == (3, {"CONTRADICTS": 1})
    assert totals.relationships_by_type["REPORTS_TO"] == 3


def test_a_wrong_name_type_or_depth_is_explained(firm):
    with pytest.raises(NotFoundError, match="no entity Nobody"):
        firm.entity("Nobody")
    with pytest.raises(UsageError, match="Choose from PERSON"):
        firm.entities(type="animal")
    with pytest.raises(UsageError, match="depth must be from 1 to 3"):
        firm.neighbourhood("Maria Ortiz", depth=4)
