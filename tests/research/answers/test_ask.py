import json

import pytest


def sources(answer):
    return {citation.document for citation in answer.citations}


def test_a_question_of_two_hops_is_answered_from_two_files(company, needs_reader):
    answer = company.ask("Where is the supplier for Project Kestrel based?")

    assert "Trondheim" in answer.answer
    assert {"kestrel-charter.docx", "supply-agreement.pdf"} <= sources(answer)
    assert answer.path[0].start == "Project Kestrel"
    assert answer.path[-1].end in answer.answer


def test_typed_relationships_answer_what_no_passage_says(company):
    answer = company.ask("who manages the author of the safety audit?")

    assert answer.answer == "Helen Marsh"
    assert [step.relation for step in answer.path] == ["written by", "reports to"]
    assert {"safety-audit.docx", "staff-list.xlsx"} <= sources(answer)


def test_every_quote_of_an_answer_stands_in_its_passage(company):
    answer = company.ask("When is Project Kestrel due?")

    assert len(answer.citations) > 1
    for citation in answer.citations:
        [row] = company.query("MATCH (p:Passage {id: $id}) RETURN p.text AS text", {"id": citation.passage})
        assert row["text"][citation.start : citation.end] == citation.quote


@pytest.mark.parametrize(
    "question",
    [
        "What is the budget for Project Albatross?",
        "What is the capital of France?",
        "When was the supplier for Project Kestrel founded?",
        "Who is older, Daniel Okafor or Helen Marsh?",
        "How deep is the swimming pool?",
        '"',
    ],
)
def test_what_the_documents_do_not_say_is_declined(company, question):
    assert company.ask(question).answer is None


@pytest.mark.parametrize(
    "question",
    [
        "Does Corvane Instruments have an office in Berlin?",
        "What dividend did the board of Corvane Instruments approve at the July meeting?",
        "Which project is in Berlin, Project Heron or Project Plover?",
        "What hobby do Daniel Okafor and Liam Tierney have in common?",
    ],
)
def test_a_passage_that_is_only_near_the_point_gives_no_short_answer(company, question):
    answer = company.ask(question)

    assert answer.answer is None or answer.answer == answer.citations[0].quote


def test_without_the_reader_the_answer_is_the_paragraph(open_workspace, write, tmp_path, monkeypatch):
    monkeypatch.setattr("evigraph.research.answers.spans.read_answers", lambda *_: None)
    graph = open_workspace()
    graph.ingest(write("ferry.txt", "Tea is free. The ferry leaves the harbour at noon. Dogs are welcome."))

    answer = graph.ask("When does the ferry leave?")

    assert answer.answer == answer.citations[0].quote and "at noon" in answer.answer


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is the CFO?", "Samuel Adeyemi"),
        ("Who is the chief executive of Corvane Instruments?", "Ingrid Halloran"),
        ("Who is Helen Marsh?", "Director of Engineering, Corvane Instruments Ltd"),
    ],
)
def test_posts_are_answered_from_their_roles(company, question, expected):
    assert company.ask(question).answer == expected


def test_a_question_of_yes_or_no_gets_both_answers_where_the_sources_differ(company, needs_reader):
    answer = company.ask("Can employees use pool cars for private journeys?")

    assert set(answer.answer.split(" or ")) == {"yes", "no"}
    assert {"travel-policy-2025.md", "welcome-new-starters.eml"} == sources(answer)


def test_only_the_conflict_that_bears_on_the_question_is_shown(company):
    answer = company.ask("What is the budget for Project Kestrel?")

    assert answer.conflicts
    assert all("budget" in conflict.explanation.lower() for conflict in answer.conflicts)


def test_a_figure_asked_for_without_a_period_comes_with_the_latest(company, needs_reader):
    answer = company.ask("How many employees does Corvane Instruments have?")

    assert {"412", "380"} <= {word for quote in answer.citations for word in quote.quote.split()}
    assert "later" not in company.ask("How many employees did Corvane have at 31 March 2025?").text


def test_a_relationship_is_not_read_backwards_or_through_a_denial(graph, write):
    staff = "Sofia Marin reports to Daniel Reyes. Carla Diaz no longer works at Globex Corporation."
    graph.ingest(write("staff.txt", f"{staff} Omar Haddad's wife works at Hooli Inc."))

    assert graph.ask("Who reports to Daniel Reyes?").answer == "Sofia Marin"
    for question in (
        "Who reports to Sofia Marin?",
        "Where does Carla Diaz work?",
        "Where does Sofia Marin's manager work?",
    ):
        assert graph.ask(question).answer is None, question


def test_without_the_reader_a_question_of_two_hops_is_still_answered(company, monkeypatch):
    monkeypatch.setattr("evigraph.research.answers.spans.read_answers", lambda *_: None)

    answer = company.ask("Where is the supplier for Project Kestrel based?")

    assert [step.end for step in answer.path] == ["Skarven Robotics AS", "Trondheim"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which project is due first, Project Heron or Project Dipper?", "Project Dipper"),
        ("Does Project Dipper have a larger budget than Project Heron?", "no"),
        ("Do Helen Marsh and Liam Tierney have the same manager?", "yes"),
    ],
)
def test_two_things_are_compared_in_code(company, question, expected):
    assert company.ask(question).answer == expected


def test_a_comparison_shows_its_values_and_their_conflict(company):
    answer = company.ask("Which has the larger budget, Project Kestrel or Project Heron?")

    assert answer.answer == "Project Kestrel"
    assert "Project Heron: " in answer.text
    assert answer.conflicts


def test_the_holders_of_a_role_are_found_and_then_compared(graph, write, needs_reader):
    texts = {
        "The Salt Road": "The Salt Road is a 1971 film directed by Edda Varnholt.",
        "Low Tide": "Low Tide is a 1964 film directed by Piet Oskamp.",
        "Edda Varnholt": "Edda Varnholt (2 May 1920 – 9 June 1999) was a Norwegian film director.",
        "Piet Oskamp": "Piet Oskamp (born 4 March 1931) is a Dutch film director.",
    }
    records = [json.dumps({"id": title, "title": title, "text": text}) for title, text in texts.items()]
    graph.ingest(write("films.jsonl", "\n".join(records)))

    answer = graph.ask("Which film has the older director, Low Tide or The Salt Road?")

    assert answer.answer == "The Salt Road"
    assert sources(answer) == set(texts)
    assert graph.ask("Are Edda Varnholt and Piet Oskamp from the same country?").answer == "no"
    assert graph.ask("Who is the spouse of the director of Low Tide?").answer != "Piet Oskamp"


def test_a_market_share_is_not_something_that_two_have_in_common(graph, write, needs_reader):
    text = "# Pumps\n\nAcme Corp and Borealis Ltd have a combined market share of 41%."
    graph.ingest(write("pumps.md", text))

    assert graph.ask("What is the combined market share of Acme Corp and Borealis Ltd?").answer == "41%"


def test_the_current_rule_is_given_unless_the_old_one_is_asked_for(company, needs_reader):
    assert "€165" in company.ask("What is the hotel allowance?").answer
    assert "€140" in company.ask("What is the hotel allowance in the Travel Policy 2024?").answer
