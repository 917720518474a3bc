"""Each tool by itself, with no key."""

import datetime

import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.research.agent.tools.arithmetic import Calculate, calculate


def texts(quotes):
    return " ".join(quote.quote for quote in quotes)


def test_a_search_gives_passages_as_sentences_to_cite(company):
    [passage] = company.use_tool("vector_search", query="meal allowance in 2025", k=1)["passages"]

    assert "meal allowance" in texts(passage["quotes"])


def test_an_entity_comes_with_its_relationships_and_disputed_findings(company):
    [project] = company.use_tool("entity_lookup", name="kestrel", type="project")["entities"]

    assert project["name"] == "Project Kestrel"
    assert all(step["quotes"] for step in project["relationships"])
    assert any(finding["disputed"] and "budget" in finding["claim"] for finding in project["findings"])


def test_a_traversal_goes_three_hops_unless_told_otherwise(company):
    def reached(**options):
        found = company.use_tool(
            "graph_traverse", entity="Priya Raman", relationships=["REPORTS_TO"], **options
        )
        return {step["to"] for step in found["relationships"]}

    assert reached(hops=1) == {"Helen Marsh"}
    assert "Daniel Okafor" in reached()


def test_a_summary_is_of_a_document_or_of_one_section(company):
    whole = company.use_tool("document_summarize", document="Travel Policy 2025")
    part = company.use_tool("document_summarize", document="travel-policy-2025.md", section="hotels")

    assert "Hotels and meals" in [each["section"] for each in whole["sections"]]
    assert {quote.section for quote in part["quotes"]} == {"Hotels and meals"}
    with pytest.raises(NotFoundError, match=r"no section pets.*Hotels and meals"):
        company.use_tool("document_summarize", document="travel-policy-2025.md", section="pets")


def test_dates_amounts_and_contacts_come_parsed_with_their_sentences(company):
    def extract(document, kind):
        return company.use_tool("extract_data", document=document, kind=kind)[kind]

    [budget] = [each for each in extract("kestrel-charter.docx", "amounts") if each["amount"] == 4_200_000]
    assert (budget["currency"], budget["text"] in texts(budget["quotes"])) == ("EUR", True)
    assert datetime.date(2026, 3, 31) in [each["date"] for each in extract("kestrel-charter.docx", "dates")]
    assert {each["type"] for each in extract("kestrel-schedule.eml", "contacts")} == {"email"}


def test_the_quotes_in_a_reports_rows_can_be_cited(company):
    [row] = company.use_tool("run_report", name="contradictions", parameters={"about": "hotel"})["rows"]

    assert (row["quote"].document, row["other_quote"].document) == (row["document"], row["other_document"])
    assert "timeline" in [report["name"] for report in company.use_tool("run_report")["reports"]]


def test_a_wrong_tool_or_argument_is_explained(company):
    with pytest.raises(NotFoundError, match="vector_search, entity_lookup"):
        company.use_tool("telepathy")
    with pytest.raises(UsageError, match="query: Field required"):
        company.use_tool("vector_search", k=3)
    with pytest.raises(UsageError, match="Only queries that read"):
        company.use_tool("run_cypher", query="CREATE (:Person)")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("5.1 - 4.2", 0.9),
        ("round(100 * 0.9 / 4.2, 1)", 21.4),
        ("2^10", 1024),
        ("2025-03-01 - 2025-02-01", 28),
    ],
)
def test_the_calculator_works_out_numbers_and_days(expression, value):
    assert calculate(None, Calculate(expression=expression))["value"] == value


@pytest.mark.parametrize(
    "expression", ["1/0", "9**9**9", "1e308*10", "open('x')", "'a'*9", "4,200 + 1", "((", ""]
)
def test_the_calculator_refuses_all_else(expression):
    with pytest.raises(UsageError):
        calculate(None, Calculate(expression=expression))
