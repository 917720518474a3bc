import datetime

import pytest

from evigraph.research.paths.answering import by_path
from evigraph.research.paths.conditions import condition
from evigraph.research.paths.plans import Amounts, Days
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.seeds import Question

TODAY = datetime.date(2026, 2, 14)


def by_path_alone(graph, question):
    return by_path(Question(Index(graph._graph, graph.settings, None), question))


def test_a_path_crosses_a_contradiction_and_each_hop_has_its_quote(company):
    answer = company.ask("Who manages the author of the report that contradicts the budget?")

    assert answer.answer == "Samuel Adeyemi"
    assert [step.relation for step in answer.path] == ["contradicted by", "written by", "reports to"]
    assert "€5.1M" in answer.path[0].quotes[0].quote
    assert "Clara Voss" in answer.path[1].quotes[0].quote
    assert answer.path[2].quotes[0].document == "staff-list.xlsx"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who's rui carvalho's manager's boss", "Helen Marsh"),
        ("To whom does the manager of Project Heron report?", "Daniel Okafor"),
        ("Which people based in Porto report to Helen Marsh?", "Marta Figueira"),
        ("Who reports directly or indirectly to Helen?", "Marta Figueira; Priya Raman; Rui Carvalho"),
        ("How many people report to the COO?", "3"),
        ("Which projects are due before March 2026?", "Project Dipper; Project Plover"),
        ("Which projects are not due in 2026?", "Project Dipper"),
        ("Who manages the project with the smallest budget?", "Helen Marsh"),
        ("What is the total budget of all projects?", "EUR 6,590,000 to EUR 7,490,000"),
        ("Which policies have been superseded?", "Travel Policy 2024"),
        ("Which projects have conflicting budgets?", "Project Kestrel"),
        ("Who else reports to Priya Raman's manager?", "Marta Figueira"),
        ("Which contracts under Irish law expire in 2028?", "Equipment Supply Agreement"),
        (
            "Which audit do the board minutes cite, and who wrote it?",
            "Galway Plant Safety Audit; Priya Raman",
        ),
        ("Does Priya Raman report to Daniel Okafor?", "No"),
        ("Which projects are due in 2031?", None),
    ],
)
def test_relational_questions_are_answered_in_full(company, question, expected):
    assert by_path_alone(company, question).answer == expected


def test_a_party_has_no_contract_with_itself(company):
    answer = company.ask("Who signed contracts with companies in Trondheim?").answer

    assert "Corvane Instruments" in answer
    assert "Skarven" not in answer and "Solheim" not in answer


@pytest.mark.parametrize(
    "question",
    [
        "Who reported to Helen Marsh before the reorganisation?",
        "Which projects are late?",
        "What is the travel policy?",
        "How many people work at Corvane Instruments?",  # the staff list names only the managers
        "Which came first, Project Heron or Project Kestrel?",
    ],
)
def test_a_question_that_is_not_wholly_understood_is_passed_on(company, question):
    assert by_path_alone(company, question) is None


def test_a_path_keeps_to_the_documents_asked_for(company):
    answer = company.ask("Which projects have a budget over €1 million?", documents=["kestrel-charter.docx"])

    assert answer.answer == "Project Kestrel"


def test_the_main_themes_come_with_a_quote_each(company):
    answer = company.ask("What are the main themes in these documents?")

    assert "Kestrel" in answer.answer
    assert len(answer.citations) >= len(answer.answer.split("; ")) > 2


@pytest.mark.parametrize(
    ("bound", "text", "first", "last"),
    [
        ("within", "this year", "2026-01-01", "2026-12-31"),
        ("within", "last quarter", "2025-10-01", "2025-12-31"),
        ("within", "the next 30 days", "2026-02-14", "2026-03-16"),
        ("within", "the second half of next year", "2027-07-01", "2027-12-31"),
        ("within", "between march and may 2026", "2026-03-01", "2026-05-31"),
        ("above", "Q1 2026", "2026-04-01", "9999-12-31"),
        ("up_to", "the end of the year", "0001-01-01", "2026-12-31"),
    ],
)
def test_a_period_is_read_from_today(bound, text, first, last):
    assert condition(bound, text, TODAY) == Days(*map(datetime.date.fromisoformat, (first, last)))


def test_an_amount_keeps_its_currency_and_other_words_are_no_condition():
    assert condition("at_least", "€1.5m", TODAY) == Amounts(1.5e6, float("inf"), "EUR")
    assert condition("within", "2026 or so", TODAY) is None
