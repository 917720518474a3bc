"""Research without a model."""

import json

import pytest
from markdown_it import MarkdownIt

from evigraph.api import NotFoundError, UsageError

QUARTERS = ("quarterly-report-2025-q1.pdf", "quarterly-report-2025-q2.pdf", "board-minutes-2025-07.pdf")
HOSTILE = "<script>alert(1)</script> [x](javascript:1)"
DOCUMENTS = {
    "regulation.md": "# Records Regulation\n\nCustomer records must be encrypted at rest. "
    "Backups must be kept for at least 90 days. A fire drill must be held every quarter.",
    "handbook.md": "# Operations handbook\n\nCustomer records are encrypted at rest. "
    "Backups are kept for 30 days. A former supplier has brought a lawsuit against us for €2 million. "
    "There were no accidents in 2024.",
    "tern.txt": f"Tern {HOSTILE}\n\nTern offers a booking platform for ferries. "
    f"Its price is €40 per seat each month. It lacks {HOSTILE} so far.",
    "skua.md": "# Skua\n\nSkua offers a ticket machine for harbours. Its price is €900 per unit each year.",
}


@pytest.fixture
def researching(company):
    yield company
    for each in company.researches():
        company.delete_research(each.id)


@pytest.fixture(scope="module")
def firm(open_workspace, tmp_path_factory):
    folder, graph = tmp_path_factory.mktemp("firm"), open_workspace()
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph.ingest(folder)
    return graph


def exhibit(report, kind):
    [found] = [each for each in report.exhibits if each.kind == kind]
    return [[cell.text for cell in row] for row in found.rows]


def test_quarterly_reports_give_a_trend_their_contradiction_and_verbatim_quotes(researching):
    done = researching.research(
        "Compare revenue, and show where they contradict", *QUARTERS, scope="comprehensive"
    )

    report = done.report
    assert {source.document for source in report.sources} == set(QUARTERS)
    assert any("revenue" in row[0].lower() and "%" in row[-1] for row in exhibit(report, "trends"))
    [contradiction] = report.contradictions
    sides = {report.citations[side.citations[0] - 1].document for side in contradiction.sides}
    assert sides == set(QUARTERS[1:])
    assert contradiction.closer_look and report.recommendations and report.critique
    passages = researching.query(
        "MATCH (p:Passage {workspace: $workspace}) RETURN p.document AS id, p.text AS text"
    )
    for citation in report.citations:
        assert any(citation.quote in row["text"] for row in passages if row["id"] == citation.document_id)
    linked = researching.query(
        "MATCH (:Research {id: $id})-[:RESTS_ON]->(f) RETURN f.id AS id", {"id": done.id}
    )
    assert {row["id"] for row in linked} == {each.id for each in report.findings if each.id}


def test_one_document_will_do_and_the_same_question_is_served_from_the_cache(researching):
    first = researching.research(
        "What is said of zeppelins and the budget?", "kestrel-charter.docx", scope="quick"
    )
    again = researching.research(
        "What is said of zeppelins  and the budget?", "kestrel-charter.docx", scope="quick"
    )

    assert (again.id, again.report, again.is_cached, first.is_cached) == (first.id, first.report, True, False)
    assert "€4.2 million" in " ".join(each.text for each in first.report.summary)
    assert (first.report.findings[-1].tier, "zeppelins" in first.report.findings[-1].claim) == (
        "UNKNOWN",
        True,
    )
    assert (first.report.exhibits, first.report.themes) == ([], [])
    assert "No language model was used" in first.report.notes[-1]


def test_requirements_are_marked_met_unmet_or_unaddressed(firm):
    report = firm.research("Do we comply with the Records Regulation?", "handbook.md", "regulation.md").report

    assert [row[1] for row in exhibit(report, "requirements")] == ["Met", "Unmet", "Unaddressed"]


def test_due_diligence_flags_what_happened_and_not_what_is_denied(firm):
    report = firm.research("Due diligence", "handbook.md").report

    assert [row[:2] for row in exhibit(report, "risks")] == [["Litigation", "Stated"]]


def test_competitors_stand_side_by_side_and_their_text_stays_text(firm):
    done = firm.research(f"Position these competitors {HOSTILE}", "tern.txt", "skua.md")

    [prices] = [row for row in exhibit(done.report, "positioning") if row[0] == "Price"]
    assert {"€40" in cell for cell in prices[1:]} == {True, False}
    from_markdown = MarkdownIt("gfm-like", {"linkify": False}).render(firm.render_research(done.id))
    for page in (firm.render_research(done.id, "html"), from_markdown):
        assert "&lt;script&gt;" in page
        assert "<script" not in page and 'href="javascript' not in page
    assert json.loads(firm.render_research(done.id, "json"))["instruction"].endswith(HOSTILE)


def test_a_failed_source_sinks_nothing_and_without_keep_the_report_outlasts_its_source(firm, write):
    memo, empty = write("memo.md", "The budget for Project Heron is €4.2 million."), write("empty.txt", "")

    done = firm.research("Budgets", memo, empty, "skua.md", keep=False)

    assert {each.document: each.is_removed for each in done.report.sources} == {
        "memo.md": True,
        "skua.md": False,
    }
    assert done.report.notes[0].startswith("empty.txt could not be read.")
    assert "memo.md (no longer in the workspace)" in firm.render_research(done.id)
    assert {each.name for each in firm.documents()} == DOCUMENTS.keys()
    firm.delete_research(done.id)
    with pytest.raises(NotFoundError):
        firm.saved_research(done.id)


def test_no_instruction_source_or_such_scope_is_refused(firm, graph):
    with pytest.raises(UsageError, match="An instruction has"):
        firm.research(" ")
    with pytest.raises(UsageError, match="quick, moderate"):
        firm.research("Anything", scope="huge")
    with pytest.raises(UsageError, match="no document to research"):
        graph.research("Anything")


def test_a_conflict_is_laid_to_the_source_that_still_stands(graph, write):
    policy = "# Hotel Policy\n\nVersion {}\n\nDate: 1 January {}\n\nThe hotel limit is £{} per night. {}"
    graph.ingest(
        write("old.md", policy.format(1, 2025, 150, "")),
        write("new.md", policy.format(2, 2026, 180, "It replaces version 1.")),
        write("guide.md", "# Guide\n\nDate: 2 March 2026\n\nThe hotel limit is £150 per night."),
    )

    [conflict] = graph.research("The hotel limit", "old.md", "new.md", "guide.md").report.contradictions

    assert conflict.implication.startswith("guide.md is 60 days later than new.md")
