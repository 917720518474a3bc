import pytest

from evigraph.graph.topics import grouping
from evigraph.graph.topics.listing import list_topics
from evigraph.graph.topics.naming import names

FILES = {
    "a.md": "# Hive inspection\n\nOpen each hive weekly, and look for the queen bee. Ann Lee keeps the bees.",
    "b.md": "# Feeding the hive\n\nBees need sugar syrup in autumn, once the honey has left the hive.",
    "c.md": "# Hive diseases\n\nVarroa mites weaken bees. Treat the hive after the honey harvest.",
    "d.md": "# Loan rates\n\nThe bank sets a loan's interest. The budget for Project Tern is €2 million.",
    "e.md": "# Repaying a loan\n\nThe bank takes interest monthly. Project Tern has a budget of €3 million.",
    "f.md": "# Loan security\n\nThe bank takes a mortgage before it pays out a loan, and charges interest.",
}
FILES["copy.md"] = FILES["a.md"]
STORED = "MATCH (n {workspace: $workspace}) WHERE 'Topic' IN labels(n) RETURN n ORDER BY n.position"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def mixed(open_workspace, folder):
    """Each test leaves it as it was."""
    graph = open_workspace(workers=1)
    graph.ingest(folder)
    return graph


def test_each_topic_has_a_name_its_documents_its_entities_and_its_open_conflicts(mixed):
    hives, loans = mixed.report("topics")

    assert (hives["topic"], sorted(hives["document_names"])) == ("Hive", ["a.md", "b.md", "c.md", "copy.md"])
    assert (loans["topic"], loans["documents"]) == ("Loan", 3)
    assert "Ann Lee" in hives["entities"] and "Project Tern" in loans["entities"]
    assert [row["open_conflicts"] for row in (hives, loans)] == [0, 1]

    [dispute] = mixed.contradictions()
    mixed.review_cross_reference(dispute.id, "dismissed")
    assert mixed.report("topics")[1]["conflicts"] == []
    mixed.review_cross_reference(dispute.id, None)


def test_they_are_worked_out_only_when_asked_for_after_a_change(mixed, write, monkeypatch):
    before = list_topics(mixed._graph)
    monkeypatch.setattr(grouping, "groups_of", lambda *_: pytest.fail("The documents were clustered."))

    assert list_topics(mixed._graph) == before
    mixed.ingest(added := write("more.md", "# Hive tools\n\nA smoker calms the bees."))
    mixed.remove(added)


def test_a_removal_leaves_no_word_and_the_order_of_adding_makes_no_difference(mixed, folder, write):
    before = mixed.report("topics"), mixed.query(STORED)
    mixed.ingest(
        secret := write("secret.md", "# Quillibrand\n\nQuillibrand rockets orbit distant Quillibrand moons.")
    )
    assert "Quillibrand" in str(mixed.report("topics"))

    mixed.remove(secret)
    assert "Quillibrand" not in str(mixed.query(STORED))
    assert (mixed.report("topics"), mixed.query(STORED)) == before

    mixed.remove(folder / "a.md", folder / "d.md")
    mixed.ingest(folder / "d.md", folder / "a.md")
    assert (mixed.report("topics"), mixed.query(STORED)) == before


def test_a_broad_question_is_answered_by_the_topics_of_the_documents_in_its_scope(mixed):
    answer = mixed.ask("What is this folder about?")

    assert answer.answer == "Hive; Loan"
    assert answer.citations[0].document in {"a.md", "b.md", "c.md"}
    assert "Hive" not in mixed.ask("What are the main topics?", documents=["d.md", "e.md", "f.md"]).answer


def test_an_empty_workspace_has_no_topic_and_one_document_has_one(graph, write):
    assert graph.report("topics") == []

    graph.ingest(write("2024.md", "12 34"))

    assert [row["documents"] for row in graph.report("topics")] == [1]
    graph.delete_workspace(graph.settings.workspace)
    assert graph.query(STORED) == []


def test_another_languages_small_words_name_no_topic():
    texts = {"fr": "Le vin de la cave et de la vigne. Le vin est dans la cave.", "en": "The tide is out."}
    passages = {code: [{"text": text, "section": None, "embedding": [1.0]}] for code, text in texts.items()}
    rows = [
        {"id": code, "name": "1.md", "title": "1.md", "languages": [code], "passages": passages[code]}
        for code in texts
    ]

    french, _ = names([[grouping._sample(row)] for row in rows])

    assert {"vin", "cave"} <= set(" ".join(french.keywords).split())
    assert not {"le", "la", "de"} & {each.split()[0].lower() for each in french.keywords}
