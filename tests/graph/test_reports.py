import datetime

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


@pytest.mark.parametrize(
    "name", ["Kestrel, Project", "') RETURN 1 //", '" $workspace \\', "\\u0022 + 1", "a\nb\x01"]
)
def test_the_query_for_browser_gives_the_same_rows_whatever_the_parameter(company, name):
    query = company.report_cypher("entity-dossier", name=name)

    assert company.query(query) == company.report("entity-dossier", name=name)


def test_a_wrong_report_or_parameter_is_explained(company):
    with pytest.raises(NotFoundError, match="authors, best-supported"):
        company.report("gossip")
    with pytest.raises(UsageError, match="needs -p name="):
        company.report("entity-dossier")
    with pytest.raises(UsageError, match="no parameter who"):
        company.report("authors", who="x")
    with pytest.raises(UsageError, match="limit is wrong"):
        company.report("authors", limit="many")


# For each shipped report: its parameters, and a part of a row that it must give on the examples.
ROWS = {
    "authors": ({"author": "Raman"}, {"document": "safety-audit.docx"}),
    "best-supported": (
        {"about": "Heron"},
        {"document": "capital-budget.xlsx", "sources": 3, "disputed": False},
    ),
    "budgets-and-deadlines": ({"project": "kestrel"}, {"amount": 5_100_000, "differs": True, "page": 1}),
    "citations": ({}, {"document": "board-minutes-2025-07.pdf", "cites": "safety-audit.docx", "page": 2}),
    "connection": ({"from": "Priya Raman", "to": "Skarven"}, {"step": 3, "start": "Skarven Robotics AS"}),
    "contracts": (
        {"party": "Skarven"},
        {"other_parties": ["Corvane Instruments Ltd"], "governing_law": "Ireland"},
    ),
    "contradictions": ({"about": "headcount"}, {"other_document": "board-minutes-2025-07.pdf"}),
    "correspondents": ({}, {"document": "kestrel-schedule.eml", "messages": 1}),
    "deadlines": (
        {"from": "2026-06-01", "days": 30},
        {"due": datetime.date(2026, 6, 30), "subject": "Project Kestrel", "document": "kestrel-schedule.eml"},
    ),
    "document-quality": ({}, {"document": "travel-policy-2024.md", "weakest_part": "freshness"}),
    "entity-dossier": ({"name": "Helen"}, {"fact": "Helen Marsh reports to Daniel Okafor"}),
    "evidence-chain": ({"about": "Dipper"}, {"link": "AGREES", "earlier_document": "capital-budget.xlsx"}),
    "experts": ({"topic": "safety", "limit": 1}, {"person": "Priya Raman", "wrote": 1}),
    "figure-over-time": (
        {"measure": "revenue"},
        {"period_end": datetime.date(2025, 6, 30), "value": 12_900_000},
    ),
    "likely-duplicates": ({"least_share": 0.1}, {"document": "travel-policy-2024.md", "is_a_version": True}),
    "overview": ({}, {"part": "documents", "kind": "policy", "count": 2}),
    "related-documents": (
        {"document": "travel-policy-2025.md", "limit": 1},
        {"document": "travel-policy-2024.md"},
    ),
    "renewals": (
        {"from": "2027-06-01"},
        {"document": "supply-agreement.pdf", "ends": datetime.date(2028, 2, 2)},
    ),
    "reporting-lines": ({"under": "Okafor"}, {"manager": "Helen Marsh", "person": "Priya Raman"}),
    "single-source": ({"about": "warranty"}, {"claim": "The warranty period is 24 months."}),
    "stale-documents": ({"least": 100}, {"document": "travel-policy-2024.md", "reviewer": "Aoife Brennan"}),
    "topics": ({"about": "kestrel-charter"}, {"open_conflicts": 2}),
    "timeline": (
        {"from": "2026-06-01"},
        {"date": datetime.date(2026, 6, 30), "document": "kestrel-schedule.eml"},
    ),
    "versions": ({}, {"old_document": "travel-policy-2024.md", "change": "€140 → €165"}),
}
# The examples cite nothing that is absent or replaced.
ROWS_OF_THE_NOTES = {
    "decisions": ({"owner": "Ruiz, Ana"}, {"kind": "action", "due": datetime.date(2025, 7, 31)}),
    "missing-works": ({}, {"work": "ISO 9001", "cited_by": 1}),
    "superseded-but-cited": ({}, {"document": "memo.md", "cites": "old.md", "replaced_by": ["new.md"]}),
}
NOTES = {
    "minutes.md": "# Minutes of the meeting\n\nDate: 9 June 2025\n\nPresent: Ana Ruiz, Bo Chen\n\n"
    "Action: Ana Ruiz to send the notice by July 2025.",
    "old.md": "# Travel Policy 2024\n\nStaff must book by telephone.",
    "new.md": "# Travel Policy 2025\n\nThis policy supersedes the Travel Policy 2024.",
    "memo.md": "# Memo\n\nBook as the Travel Policy 2024 says. Our suppliers must comply with ISO 9001.",
}


def assert_gives(graph, name, parameters, part):
    rows = graph.report(name, **parameters)
    assert any(part.items() <= row.items() for row in rows), rows
    if graph.report_definition(name).graph_query:
        assert graph.report_graph(name, **parameters).relationships


@pytest.mark.parametrize("name", ROWS)
def test_a_shipped_report_gives_its_rows_and_its_picture(company, name):
    assert_gives(company, name, *ROWS[name])


def test_the_reports_on_what_is_absent_or_replaced_give_theirs(graph, write):
    graph.ingest(*(write(name, text) for name, text in NOTES.items()))

    for name, expected in ROWS_OF_THE_NOTES.items():
        assert_gives(graph, name, *expected)
    tested = ROWS.keys() | ROWS_OF_THE_NOTES.keys() | {"alert-history", "matrix"}  # each with its feature
    assert {report.name for report in graph.reports()} == tested


@pytest.mark.parametrize(
    ("renewal", "notice", "ends", "notice_by"),
    [
        (" for successive forty-five (45) day periods", "ten (10) days", "2027-02-10", "2027-01-31"),
        (" for successive one-month periods", "ten (10) days", "2026-12-31", "2026-12-21"),
        ("", "three (3) months", "2027-06-30", "2027-03-31"),
    ],
    ids=["in days", "with each month's end", "of no stated length"],
)
def test_both_reports_carry_a_renewing_contract_on_as_it_is_written(
    graph, write, renewal, notice, ends, notice_by
):
    text = (
        "# Service Agreement\n\nThis Agreement is made between Tarn Ltd and Fell GmbH. "
        f"This Agreement shall expire on June 30, 2026. This Agreement shall automatically renew{renewal} "
        f"unless either party gives {notice} written notice."
    )
    graph.ingest(write("service.md", text))

    [row] = graph.report("renewals", **{"from": "2026-12-31"})
    due = graph.report("deadlines", **{"from": "2026-12-31"}, days=200)

    assert (str(row["ends"]), str(row["notice_by"])) == (ends, notice_by)
    assert next(str(each["due"]) for each in due if each["what"] == "renewal") == ends


def test_an_expert_is_named_with_the_topic_as_a_word_of_its_own(graph, write):
    text = "Maria Ortiz leads our AI work.\n\nJohn Smith said that the main gate was painted."
    graph.ingest(write("note.md", text), write("other.md", "Ann Lee said so again."))

    assert [row["person"] for row in graph.report("experts", topic="AI")] == ["Maria Ortiz"]
