import pytest

from evigraph.api import NotFoundError, UsageError


def test_the_contradictions_are_the_planted_ones_and_no_others(company):
    rows = company.report("contradictions")

    assert {frozenset([row["document"], row["other_document"]]) for row in rows} == {
        frozenset(["board-minutes-2025-07.pdf", "kestrel-charter.docx"]),
        frozenset(["board-minutes-2025-07.pdf", "capital-budget.xlsx"]),
        frozenset(["board-minutes-2025-07.pdf", "quarterly-report-2025-q2.pdf"]),
        frozenset(["kestrel-schedule.eml", "kestrel-charter.docx"]),
        frozenset(["kestrel-schedule.eml", "capital-budget.xlsx"]),
        frozenset(["welcome-new-starters.eml", "travel-policy-2025.md"]),
        frozenset(["travel-policy-2025.md", "travel-policy-2024.md"]),
    }
    assert all(row["quote"] and row["other_quote"] for row in rows)


def test_a_conflict_with_a_replaced_version_is_a_change(company):
    [row] = company.report("contradictions", about="hotel")

    assert (row["document"], row["is_change"]) == ("travel-policy-2024.md", True)


def test_the_authors_report_quotes_the_byline(company):
    [row] = [row for row in company.report("authors") if row["document"] == "safety-audit.docx"]

    assert row["author"] in row["quote"]


def test_a_dossier_gathers_an_entity_from_every_document(company):
    rows = company.report("entity-dossier", name="project kestrel")

    assert {row["entity"] for row in rows} == {"Project Kestrel"}
    assert {"relationship", "disputed finding", "named in"} <= {row["kind"] for row in rows}
    assert {"kestrel-charter.docx", "board-minutes-2025-07.pdf"} <= {row["document"] for row in rows}


@pytest.mark.parametrize("name", ["Kestrel", "') RETURN 1 //", '" $workspace \\', "\\u0022 + 1", "a\nb\x01"])
def test_the_query_for_browser_gives_the_same_rows_whatever_the_parameter(company, name):
    query = company.report_cypher("entity-dossier", name=name)

    assert company.query(query) == company.report("entity-dossier", name=name)


def test_a_wrong_report_or_parameter_is_explained(company):
    with pytest.raises(NotFoundError, match="authors, contradictions"):
        company.report("gossip")
    with pytest.raises(UsageError, match="needs -p name="):
        company.report("entity-dossier")
    with pytest.raises(UsageError, match="no parameter who"):
        company.report("authors", who="x")
    with pytest.raises(UsageError, match="limit is wrong"):
        company.report("authors", limit="many")
