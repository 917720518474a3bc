"""Against Google itself, for people with a key. These send the examples to Google, and cost money."""

import os

import pytest

KEY = os.environ.get("EVIGRAPH_TEST_GEMINI_KEY")
pytestmark = pytest.mark.skipif(not KEY, reason="EVIGRAPH_TEST_GEMINI_KEY is not set")

COUNTS = """
RETURN COUNT { (:Entity {workspace: $workspace}) } AS entities,
  COUNT { (:Statement {workspace: $workspace}) } AS statements,
  COUNT { (:Finding {workspace: $workspace}) } AS findings,
  COUNT { (:Finding {workspace: $workspace})-->(:Finding) } AS links,
  COUNT { (:Passage {workspace: $workspace}) } AS passages,
  COLLECT { MATCH (d:Document {workspace: $workspace}) RETURN sum(d.dropped_quotes) }[0] AS dropped
"""


@pytest.fixture(scope="module")
def live(open_workspace, example_folder):
    graph = open_workspace("live", extractor="gemini", gemini_api_key=KEY)
    graph.ingest(example_folder, yes=True, max_cost=1)
    return graph


def test_gemini_reads_every_example_and_finds_more_than_the_local_models(live, company, capsys):
    [gemini], [local] = live.query(COUNTS), company.query(COUNTS)
    with capsys.disabled():
        print(f"\nlocal:  {local}\ngemini: {gemini}", *live.costs(), sep="\n")

    assert {document.extractor for document in live.documents()} == {"gemini"}
    assert gemini["statements"] > local["statements"]
    assert gemini["findings"] >= local["findings"]
    assert gemini["dropped"] < (gemini["statements"] + gemini["findings"]) / 2


def test_gemini_answers_across_documents(live):
    answer = live.ask("Where is the supplier for Project Kestrel based?")

    assert answer.method == "gemini"
    assert "Trondheim" in answer.text
    assert "supply-agreement.pdf" in {quote.document for quote in answer.citations}


def test_gemini_shows_a_disagreement(live):
    answer = live.ask("What is the budget for Project Kestrel?")

    assert answer.method == "gemini"
    assert "4.2" in answer.text
    assert "5.1" in answer.text


def test_gemini_declines_what_the_documents_do_not_say(live):
    answer = live.ask("Who is the chief executive of Zephyr Airlines?")

    assert (answer.method, answer.answer) == ("gemini", None)
