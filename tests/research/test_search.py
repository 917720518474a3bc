import datetime
import json

import pytest

from evigraph.api import UsageError
from evigraph.research.retrieval.results import Mode


@pytest.fixture(scope="module")
def notes(open_workspace, tmp_path_factory):
    texts = {
        "language": "The firmware is written in C++ and reviewed weekly.",
        "experiment": "We ran an a/b test of the checkout page.",
        "parts": "Part numbers that start with tb- are retired.",
        "person": "Jürgen Müller repairs the pumps.",
        "fruit": "苹果很好吃。",
    }
    file = tmp_path_factory.mktemp("notes") / "notes.jsonl"
    file.write_text("\n".join(json.dumps({"id": id, "text": text}) for id, text in texts.items()))
    graph = open_workspace()
    graph.ingest(file)
    return graph


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("query", "expected"), [("C++", "language"), ("a/b", "experiment"), ("tb-", "parts")]
)
def test_what_lucene_would_take_for_syntax_is_searched_as_text(notes, mode, query, expected):
    assert notes.search(query, mode=mode)[0].document == expected


@pytest.mark.parametrize("query", ['"', "AND", "*:*", "x\\", "苹果" * 2000], ids=lambda query: query[:4])
def test_any_query_is_answered(notes, query):
    assert len(notes.search(query)) == 5


def test_a_query_of_two_thousand_words_works(notes):
    query = "Who repairs the pumps? " + " ".join(f"word{number}" for number in range(2000))

    assert notes.search(query, mode="keyword")[0].document == "person"
    assert len(notes.search(query)) == 5


def test_keywords_ignore_accents_and_endings_in_any_script(notes):
    assert [hit.document for hit in notes.search("muller repaired", mode="keyword")] == ["person"]
    assert [hit.document for hit in notes.search("苹果", mode="keyword")] == ["fruit"]


@pytest.mark.parametrize("mode", Mode)
def test_a_workspace_finds_only_its_own_passages(notes, company, mode):
    hits = notes.search("Project Kestrel firmware", 20, mode=mode)

    assert hits
    assert all(hit.key.partition("#")[0].endswith("notes.jsonl") for hit in hits)


def test_an_empty_query_is_refused_and_an_empty_workspace_has_no_hits(graph):
    with pytest.raises(UsageError, match="empty"):
        graph.search("  ")
    assert graph.search("anything") == []


def test_a_chain_reaches_a_passage_that_shares_no_word_with_the_question(graph, write):
    records = [
        {
            "id": "film",
            "title": "The Salt Road",
            "text": "The Salt Road is a 1971 film directed by Edda Varnholt.",
        },
        {
            "id": "director",
            "title": "Edda Varnholt",
            "text": "Edda Varnholt grew up in Tromsø and studied law.",
        },
    ]
    records += [
        {
            "id": f"other {n}",
            "title": f"Film {n}",
            "text": f"The director of this road film spent childhood {n} by the sea.",
        }
        for n in range(30)
    ]
    graph.ingest(write("films.jsonl", "\n".join(map(json.dumps, records))))
    question = "Where did the director of the film The Salt Road spend her childhood?"

    by_chains = {hit.document: hit for hit in graph.search(question, 2)}

    assert by_chains["director"].path == ["film", "Edda Varnholt", "director"]
    assert "director" not in {hit.document for hit in graph.search(question, 5, mode="reranked")}


def test_look_alikes_of_one_end_of_the_question_do_not_crowd_out_the_link(graph, write):
    texts = {
        "Blue Harbour": "Blue Harbour is an album by Edda Varnholt.",
        "Night Ferry": "Night Ferry is a tour of Edda Varnholt, who comes from Tromsø.",
    }
    texts |= {
        f"{name} Castle": f"{name} Castle is a castle in the town of {name}."
        for name in ("Arn", "Belm", "Corve", "Dun", "Esk", "Fyne")
    }
    records = [{"id": title, "title": title, "text": text} for title, text in texts.items()]
    graph.ingest(write("music.jsonl", "\n".join(map(json.dumps, records))))

    hits = graph.search("Which castle stands in the town of the singer of the album Blue Harbour?", 8)

    assert {"Blue Harbour", "Night Ferry"} < {hit.document for hit in hits[:5]}
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("mode", Mode)
def test_filters_narrow_every_mode(company, example_folder, mode):
    def found(**filters):
        return {hit.document for hit in company.search("robot cells", 30, mode=mode, **filters)}

    assert found(kind="contract") == {"supply-agreement.pdf"}
    assert found(documents=["kestrel-schedule.eml"], folder=example_folder) == {"kestrel-schedule.eml"}
    assert found(since=datetime.date(2099, 1, 1)) == found(tag="none") == found(folder="/elsewhere") == set()


def test_a_current_document_comes_before_the_one_that_it_replaces(company):
    assert company.search("hotel allowance")[0].document == "travel-policy-2025.md"
    assert company.search("hotel allowance in the 2024 travel policy")[0].document == "travel-policy-2024.md"


def test_a_hit_lists_the_names_in_it(company):
    [hit] = company.search("three firms tendered", 1, mode="keyword")

    assert "Skarven Robotics AS" in hit.entities


@pytest.mark.parametrize("query", ["What is the hotel allowance?", "Who supplies Project Kestrel?"])
def test_a_hybrid_search_in_one_query_finds_what_the_separate_ones_do(company, monkeypatch, query):
    hits = company.search(query, 10, mode="hybrid")

    monkeypatch.setattr("evigraph.research.retrieval.search._hybrid_at_once", lambda *_: [])

    assert company.search(query, 10, mode="hybrid") == hits
