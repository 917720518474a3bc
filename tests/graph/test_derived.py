"""The derived layer, from made-up extractions whose names collide far more often than real ones do."""

import datetime
import itertools
import os
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from evigraph.api import DatabaseError, UsageError
from evigraph.core.documents import ReadDocument
from evigraph.core.extraction import (
    Citation,
    Doubt,
    EntityType,
    Extraction,
    Fact,
    Finding,
    Kind,
    Mention,
    Passage,
    Relation,
    Statement,
    Tier,
)
from evigraph.core.ids import document_id
from evigraph.core.settings import Settings
from evigraph.graph import derived
from evigraph.graph.crossref.pending import cross_reference
from evigraph.graph.documents import writing
from evigraph.graph.resolution import update
from evigraph.graph.resolution.clusters import cluster

PEOPLE = [
    ("J. Smith",),
    ("John Smith", "Smith"),
    ("John A. Smith",),
    ("Jane Smith",),
    ("Smith",),
    ("Ana Ruiz",),
    ("Ana Ruiz", "Ana", "ana@acme.example"),
    ("Ana", "ana@acme.example"),
    ("Ana",),
    ("Acme",),
]
COMPANIES = [
    ("Acme",),
    ("Acme GmbH",),
    ("Acme Inc",),
    ("NWT",),
    ("North West Tools", "NWT"),
    ("New Wave Tech", "NWT"),
]
TITLES = ["Plan 1", "Plan 2", "Plan 3"]
MODEL = Settings.model_fields["embedding_model"].default
QUOTE = Citation(0, 0, 5, "Words")


def document(key, mentions=(), statements=(), findings=(), title="Untitled", year=2025):
    passages = (Passage("Words of " + key), Passage("More words"))
    date = datetime.date(year, 1, 1)
    extraction = Extraction(
        title, date, Kind.REPORT, passages, (title,), tuple(mentions), tuple(statements), tuple(findings)
    )
    return ReadDocument(
        key, key, None, f"bytes of {title} {year}", "fast", 1, MODEL, extraction, [[1.0] * 384] * 2
    )


def mention(type, *spellings, passage=0):
    return Mention(type, spellings[0], spellings, (passage,), (passage,), is_document_subject=passage == 1)


def budget(subject, millions):
    fact = Fact("budget", value=millions * 1e6, unit="EUR")
    return Finding(f"The budget is €{millions}M.", QUOTE, Tier.CONFIRMED, 1.0, (subject,), subject, fact)


def random_document(key, dice):
    mentions = [
        mention(EntityType.PERSON, *names, passage=dice.randrange(2)) for names in dice.sample(PEOPLE, 2)
    ]
    mentions += [mention(EntityType.ORGANIZATION, *names) for names in dice.sample(COMPANIES, 2)]
    mentions = [replace(each, doubt=dice.choice(list(Doubt))) for each in mentions]
    mentions += [mention(EntityType.DOCUMENT, dice.choice(TITLES))]
    possible = [
        (0, Relation.AUTHORED, None, None),
        (0, Relation.REPORTS_TO, 1, None),
        (1, Relation.WORKS_AT, 2, dice.choice(["clerk", "chair"])),
        (2, Relation.RELATED_TO, 3, dice.choice(["supplies", "sued"])),
        (None, Relation.REFERENCES, 4, None),
        (None, Relation.SUPERSEDES, 4, None),
        (4, Relation.SUPERSEDES, None, None),
    ]
    statements = [
        Statement(head, type, tail, (QUOTE,), dice.choice([0.6, 0.9]), label)
        for head, type, tail, label in dice.sample(possible, 5)
    ]
    findings = [budget(subject, dice.choice([2, 3])) for subject in (2, 3)]
    return document(key, mentions, statements, findings, dice.choice(TITLES), dice.choice([2024, 2025]))


def save(graph, *documents):
    writing.save(graph._graph, documents, {})
    cross_reference(graph._graph, graph.settings)


def names(graph, label):
    return {
        row["name"]
        for row in graph.query(f"MATCH (e:{label} {{workspace: $workspace}}) RETURN e.name AS name")
    }


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.long) for each in (1, 2, 3))])
def test_any_history_of_changes_gives_the_graph_of_the_documents_that_are_left(graph, snapshot, seed):
    dice = random.Random(seed)
    present = {}
    for _ in range(14):
        key = dice.choice("abcde")
        if key in present and len(present) > 2 and dice.random() < 0.5:
            graph.remove(present.pop(key).key)
        else:
            present[key] = random_document(key, dice)
            save(graph, present[key])
    incremental = snapshot(graph)

    graph.rebuild()
    assert snapshot(graph) == incremental

    graph.delete_workspace(graph.settings.workspace)
    assert snapshot(graph) == []
    save(graph, *present.values())
    assert snapshot(graph) == incremental


def decide_at_random(graph, dice, keys):
    type = dice.choice(["person", "organization"])
    a, b = dice.choices(graph.entities(type=type).items, k=2)
    decisions = graph.entity_decisions()
    choices = [
        lambda: graph.merge_entities(a.id, b.id),
        lambda: graph.split_entity(a.id, dice.choice(a.aliases)),
        lambda: graph.split_entity(a.id, document=dice.choice(keys)),
    ]
    if decisions:
        choices.append(lambda: graph.undo_entity_decision(dice.choice(decisions).id))
    with suppress(UsageError):  # both ends are one name, or the document lacks it
        dice.choice(choices)()


@pytest.mark.parametrize("seed", os.environ.get("EVIGRAPH_TEST_SEED", "0 1").split())
def test_any_history_with_decisions_equals_a_fresh_build_and_undoing_them_leaves_no_trace(
    graph, snapshot, seed
):
    dice = random.Random(int(seed))
    present = {key: random_document(key, dice) for key in "abc"}
    save(graph, *present.values())
    for key in "adb":
        for _ in range(3):
            decide_at_random(graph, dice, list(present))
        present[key] = random_document(key, dice)
        save(graph, present[key])
        if len(present) > 3:
            graph.remove(present.pop(dice.choice(sorted(present))).key)
    incremental = snapshot(graph)
    graph.rebuild()
    assert snapshot(graph) == incremental

    decisions = graph.query("MATCH (d:Decision {workspace: $workspace}) RETURN d")
    writing.remove(graph._graph, [document_id(graph.settings.workspace, key) for key in present])
    graph._graph.record("resolution/decide", decisions=[row["d"] for row in decisions])  # some went with them
    save(graph, *reversed(present.values()))
    assert snapshot(graph) == incremental

    assert graph.entity_decisions()
    while left := graph.entity_decisions():
        graph.undo_entity_decision(left[0].id)
    undone = snapshot(graph)
    graph.delete_workspace(graph.settings.workspace)
    save(graph, *present.values())
    assert snapshot(graph) == undone


def test_a_merge_lies_dormant_without_its_subject_and_keeps_former_ids_leading_on(graph):
    robert = document("a", [mention(EntityType.PERSON, "Robert Hale")], title="A", year=2021)
    bob = document("b", [mention(EntityType.PERSON, "Bob Hale")], title="B", year=2024)
    save(graph, robert, bob)
    [case] = graph.review_entities()

    decision = graph.merge_entities("Bob Hale", case.entity.id)
    merged = graph.entity(case.entity.id)
    assert (merged.name, merged.mentions, merged.documents) == ("Bob Hale", 2, 2)
    assert (merged.first_seen.year, merged.last_seen.year) == (2021, 2024)

    graph.remove("b")
    assert [each.state for each in graph.entity_decisions()] == ["dormant"]
    assert graph.entity("Robert Hale").last_seen.year == 2021

    save(graph, bob, document("c", [mention(EntityType.PERSON, "Robert T. Hale")], title="C"))
    assert graph.entity(case.entity.id).aliases == ["Bob Hale", "Robert Hale", "Robert T. Hale"]

    graph.split_entity("Robert T. Hale")
    assert graph.entity("Robert Hale").aliases == ["Bob Hale", "Robert Hale"]

    graph.undo_entity_decision(decision.id)
    assert graph.entity("Bob Hale").aliases == ["Bob Hale"]


def test_each_undo_restores_exactly_what_was_there(graph, snapshot):
    people = ["Robert Hale", "Bob Hale", "Robert T. Hale"]
    save(graph, *(document(name, [mention(EntityType.PERSON, name)], title="A") for name in people))
    steps = [
        lambda: graph.merge_entities("Bob Hale", "Robert Hale"),
        lambda: graph.split_entity("Bob Hale", "Robert Hale"),
        lambda: graph.split_entity("Bob Hale", "Robert T. Hale"),
        lambda: graph.merge_entities("Robert Hale", "Bob Hale"),
    ]
    history = [(snapshot(graph), step()) for step in steps]
    assert graph.entity("Bob Hale").documents == 3

    for before, decision in reversed(history):
        graph.undo_entity_decision(decision.id)
        assert snapshot(graph) == before


def test_namesakes_at_two_companies_wait_for_a_decision(graph):
    def working(key, company):
        pair = [mention(EntityType.PERSON, "Ana Ruiz"), mention(EntityType.ORGANIZATION, company)]
        return document(key, pair, [Statement(0, Relation.WORKS_AT, 1, (QUOTE,), 1.0)], title=key)

    passing = document("c", [mention(EntityType.PERSON, "Ana Ruiz")], title="c")
    save(graph, working("a", "Acme"), working("b", "Globex"), passing)
    with pytest.raises(UsageError, match=r"Ana Ruiz \(PERSON, Globex\)"):
        graph.entity("Ana Ruiz")
    [case] = [each for each in graph.review_entities() if each.entity.employers and each.other.employers]

    graph.merge_entities(case.entity.id, case.other.id)
    assert graph.entity("Ana Ruiz").documents == 3

    graph.split_entity("Ana Ruiz", document="c")
    writing.save(graph._graph, [replace(passing, key="moved")], {"moved": "c"})
    assert [each.documents for each in graph.entities("Ruiz")] == [2, 1]
    assert graph.review_entities().total == 0


def test_a_new_name_is_resolved_without_reading_the_rest_of_its_family(graph, monkeypatch):
    given = ["".join(letters).title() for letters in itertools.product("bcdfg", "aeiou", "lmnrs")]
    save(graph, document("a", [mention(EntityType.PERSON, f"{name} Smith") for name in given]))
    save(graph, document("b", [mention(EntityType.PERSON, "Smith")], title="B"))
    read = []
    monkeypatch.setattr(update, "cluster", lambda *given: read.extend(given[0]) or cluster(*given))

    save(graph, document("c", [mention(EntityType.PERSON, "Zoe Smith")], title="C"))

    assert {each.text for each in read} == {"Zoe Smith", "Smith", "C"}


def test_an_initial_leaves_its_name_when_a_second_candidate_arrives_and_returns_when_it_goes(graph):
    save(graph, document("a", [mention(EntityType.PERSON, "John Smith")]))
    save(graph, document("b", [mention(EntityType.PERSON, "J. Smith")]))
    assert names(graph, "Person") == {"John Smith"}

    save(graph, document("c", [mention(EntityType.PERSON, "Jane Smith")]))
    assert names(graph, "Person") == {"John Smith", "J. Smith", "Jane Smith"}

    graph.remove("c")
    assert names(graph, "Person") == {"John Smith"}


def test_a_reference_moves_to_the_document_when_that_arrives(graph):
    reference = Statement(None, Relation.REFERENCES, 0, (QUOTE,), 1.0)
    query = (
        "MATCH (:Document {workspace: $workspace})-[:REFERENCES]->(cited) RETURN cited:Document AS is_here"
    )

    save(graph, document("citing", [mention(EntityType.DOCUMENT, "Plan 07")], [reference]))
    assert graph.query(query) == [{"is_here": False}]

    save(graph, document("cited", title="Plan 7"))
    assert graph.query(query) == [{"is_here": True}]
    assert names(graph, "CitedDocument") == set()


def test_a_relationship_goes_with_the_last_statement_behind_it(graph):
    pair = [mention(EntityType.PERSON, "Ana Ruiz"), mention(EntityType.ORGANIZATION, "Acme")]
    for key, confidence in (("a", 0.9), ("b", 0.6)):
        save(graph, document(key, pair, [Statement(0, Relation.WORKS_AT, 1, (QUOTE,), confidence)]))
    query = (
        "MATCH ({workspace: $workspace})-[r:WORKS_AT]->() "
        "RETURN r.confidence AS best, size(r.citations) AS quotes"
    )
    assert graph.query(query) == [{"best": 0.9, "quotes": 2}]

    graph.remove("a")
    assert graph.query(query) == [{"best": 0.6, "quotes": 1}]

    graph.remove("b")
    assert graph.query(query) == []


def test_stated_nodes_keep_their_golden_ids(open_workspace):
    graph = open_workspace("golden")
    authored = Statement(0, Relation.AUTHORED, None, (QUOTE,), 1.0)

    save(graph, document("a", [mention(EntityType.PERSON, "Ana Ruiz")], [authored], [budget(0, 2)]))

    rows = graph.query(
        "MATCH (n {document: $id}) RETURN labels(n)[0] AS label, min(n.id) AS id",
        {"id": document_id("golden", "a")},
    )
    assert {row["label"]: row["id"] for row in rows} == {
        "Citation": "4183d52beab7db403c948e7260775a49",
        "Finding": "eb69065faca5cf4e548d06300bc839f3",
        "Mention": "bc457aa7ba54863e48b58779fe5be399",
        "Passage": "adba6329da6d7528996d588dd0c7a5bd",
        "Statement": "09518c596dd520da72ef70489ff47d18",
    }


def test_a_failure_late_in_the_transaction_leaves_the_old_version_whole(graph, snapshot, monkeypatch):
    save(graph, random_document("a", random.Random(1)))
    before = snapshot(graph)

    def fail(transaction, documents):
        raise KeyboardInterrupt

    monkeypatch.setattr(derived, "extend", fail)
    with pytest.raises(KeyboardInterrupt):
        save(graph, random_document("a", random.Random(2)))

    assert snapshot(graph) == before


def test_a_stopped_cross_reference_is_marked_and_finished_by_the_next_command(graph):
    company = [mention(EntityType.ORGANIZATION, "Acme")]
    writing.save(
        graph._graph,
        [document(key, company, findings=[budget(0, n)], title=key) for key, n in (("a", 2), ("b", 3))],
        {},
    )
    pending = "MATCH (d:Document {workspace: $workspace, pending: true}) RETURN count(d) AS pending"
    assert graph.query(pending) == [{"pending": 2}]
    assert "not finished" in graph.doctor()[-1].detail

    graph.ingest()

    assert graph.query(pending) == [{"pending": 0}]
    assert len(graph.report("contradictions")) == 1


def test_a_stopped_rebuild_refuses_writers_until_it_is_run_again(graph, snapshot):
    save(graph, random_document("a", random.Random(1)))
    before = snapshot(graph)

    derived.clear(graph._graph)
    with pytest.raises(DatabaseError, match="evigraph rebuild"):
        graph.remove("a")
    graph.rebuild()

    assert snapshot(graph) == before
