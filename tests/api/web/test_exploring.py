"""The pages on entities, the graph, reports and health."""

import csv
import datetime
import io

import pytest
from playwright.sync_api import expect

from evigraph.api.web.cells import sorted_rows, table_of
from evigraph.graph.exploration.drawings import NEIGHBOURS_AT_A_TIME
from evigraph.graph.free_cypher import Rows

SCRIPT = "<script>window.ran=1</script>"
NAME = "<img src=x onerror=window.ran=1>.txt"
STAFF = "Ada Bruno Carla David Elena Felix Greta Hugo Irene Jonas Karin Lucas Marta Nils Olga"
MEMO = f"""Title: Depot {SCRIPT}
Author: Jonathan Whitfield
Date: 3 March 2024

Jonathan Whitfield works at Norvik Freight Ltd, says {SCRIPT} too.

Jonathon Whitfield reports to Maria Ortiz.

""" + "\n\n".join(f"{name} {name}sson works at Norvik Freight Ltd." for name in STAFF.split())


@pytest.fixture(scope="module")
def depot(open_workspace, tmp_path_factory):
    """Each test leaves it as it was."""
    file = tmp_path_factory.mktemp("depot") / NAME
    file.write_text(MEMO, encoding="utf-8")
    graph = open_workspace(workers=1)
    graph.ingest(file)
    return graph


@pytest.fixture(scope="module")
def reader(visit, company):
    return visit(company, "reader")


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def test_two_names_are_merged_from_the_queue_and_that_is_undone(browse, depot):
    page = browse(depot, "/entities/review", role="editor")
    case = page.locator("section", has_text="Jonathon Whitfield")

    case.get_by_role("button", name="Merge").click()
    expect(page.get_by_role("status")).to_contain_text("are now one")
    expect(case).to_have_count(0)
    assert depot.entities("Whitfield").total == 1

    page.get_by_role("button", name="Undo").click()
    expect(case).to_have_count(1)
    assert (depot.entities("Whitfield").total, depot.entity_decisions()) == (2, [])


def test_a_report_is_run_sorted_downloaded_and_drawn(browse, company):
    page = browse(company, "/reports", role="reader")
    page.get_by_role("link", name="Budgets and deadlines").click()
    page.get_by_label("Project").fill("kestrel")
    page.get_by_role("button", name="Run").click()
    page.wait_for_url("**p.project=kestrel**")
    assert set(page.locator("td:first-child").all_inner_texts()) == {"Project Kestrel"}

    amount = page.get_by_role("button", name="Amount")
    amount.click()
    expect(page.locator("td:nth-child(3)").first).to_have_text("4,200,000")
    amount.click()
    expect(page.locator("td:nth-child(3)").first).to_have_text("5,100,000")

    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))
    assert len(rows) == page.locator("tbody tr").count()
    assert [row["document"] for row in rows] == page.locator("td:nth-child(7)").all_inner_texts()

    page.get_by_label("Views").get_by_role("link", name="Graph").click()
    expect(page.locator(".dot[data-type=PROJECT]")).to_have_count(1)


def test_a_hub_unfolds_in_steps_and_a_line_gives_its_quote_as_text(browse, depot):
    page = browse(depot, "/graph?start=Norvik", role="reader")
    people = page.locator(".dot[data-type=PERSON]")
    expect(people).to_have_count(NEIGHBOURS_AT_A_TIME)

    page.locator(".dot.focus").press("Enter")
    page.get_by_role("button", name="Add neighbours").click()
    expect(people).to_have_count(len(depot.entity("Norvik Freight Ltd").relationships))
    page.get_by_role("button", name="Jonathan Whitfield works at").click()
    expect(page.locator(".panel blockquote")).to_contain_text(SCRIPT)
    expect(page.locator(".panel figcaption")).to_contain_text(NAME)

    page.locator(".dot[aria-label='Jonathan Whitfield'] rect").dblclick()
    expect(page.locator(".dot[data-type=DOCUMENT]")).to_have_attribute("aria-label", NAME)
    page.locator(".legend").get_by_role("button", name="Person").click()
    expect(people).to_have_count(0)
    expect(page.locator(".line")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_markup_in_a_name_a_title_or_a_quote_stays_text(visit, depot):
    visitor = visit(depot)
    person = depot.entity("Jonathan Whitfield").id
    paths = [
        "/health",
        f"/entities/{person}",
        "/entities/review",
        "/reports/authors",
        f"/graph?start={SCRIPT}",
    ]

    for path in paths:
        page = visitor.page(path)
        assert not page.css("main script, main img"), path
        assert SCRIPT in page.text() or NAME in page.text(), path
    assert SCRIPT in visitor.page("/reports/authors").text()


def test_an_entitys_page_has_its_spellings_quoted_relationships_and_timeline(reader):
    found = reader.page("/entities", q="kestrel", type="PROJECT").css_first("tbody a")

    page = reader.page(found.attributes["href"])

    assert {"Kestrel", "Project Kestrel"} <= set(texts(page, "aside .grow"))
    assert "Project Kestrel has a budget of €5.1M." in texts(page, "blockquote")
    dates = [each.attributes["datetime"] for each in page.css("time")]
    assert dates == sorted(dates, reverse=True)
    assert (dates[0], dates[-1]) == ("2026-06-30", "2025-01-20")
    assert not page.css("main form[method=post]")


def test_a_path_is_quoted_step_by_step_and_a_wrong_name_is_explained(reader):
    page = reader.page("/graph", start="Priya", end="Skarven")

    assert len(page.css(".panel li blockquote")) == 3
    assert "is called “Atlantis”" in texts(reader.page("/graph", start="Atlantis"), "[role=alert]")[0]


def test_a_report_asks_for_what_it_needs_and_explains_a_wrong_value(reader):
    assert not reader.page("/reports/connection").css("table, [role=alert]")
    assert "limit is wrong" in texts(reader.page("/reports/authors?p.limit=many", 422), "[role=alert]")[0]
    link = reader.page("/reports/contradictions?p.about=headcount").css_first("a.quoted")
    assert "412" in "".join(texts(reader.page(link.attributes["href"]), "mark"))


def test_a_quote_is_cited_by_the_columns_beside_it():
    row = {"other_document": "a.pdf", "other_page": 2, "other_quote": "So.", "quote": "Alone.", "sum": 12000}
    row["due"] = datetime.date(2025, 3, 1)

    table = table_of(Rows(list(row), [row], truncated=False))

    assert [cell.text for cell in table.rows.items[0]] == ["a.pdf", "So.", "Alone.", "12,000", "1 Mar 2025"]
    assert [cell.cited and cell.cited["page"] for cell in table.rows.items[0][1:3]] == [2, None]


def test_a_report_shows_small_numbers_and_codes_as_people_read_them_and_sorts_them_by_value():
    rows = [
        {"rate": rate, "tier": "STRONG_INDICATOR", "other_document_id": "a" * 32}
        for rate in (10, None, 0.004, 9.5)
    ]

    table = table_of(sorted_rows(Rows(list(rows[0]), rows, truncated=False), "-rate"))

    assert [row[0].text for row in table.rows] == ["10", "9.5", "0.004", ""]
    assert [cell.text for cell in table.rows.items[0]] == ["10", "strong indicator"]


def test_a_review_and_a_departure_show_under_health_and_are_undone(visit, depot):
    editor = visit(depot, "editor")
    reviewed = f"/health/{depot.documents()[0].id}/reviewed"
    departure = f"/entities/{depot.entity('Jonathan Whitfield').id}/departure"

    assert "left on" in editor.submit(departure).text()
    assert texts(editor.page("/health", action="review"), ".signals .badge") == ["overdue", "author departed"]
    long_ago = depot.mark_reviewed(NAME, datetime.date(2024, 4, 1)).reviewed
    assert texts(editor.submit(reviewed), ".signals .badge") == []
    assert depot.unmark_reviewed(NAME).reviewed == long_ago

    editor.submit(departure, undo="true")
    assert texts(editor.submit(reviewed, undo="true"), ".signals .badge") == ["overdue"]


def test_another_workspaces_ids_show_nothing(visit, company):
    outsider = visit()
    start, end = (company.entity(name).id for name in ("Helen Marsh", "Daniel Okafor"))

    outsider.page(f"/entities/{start}", status=404)
    outsider.submit("/graph/neighbours", status=404, id=start)
    assert "Helen" not in outsider.get(f"/graph?around={start}").text
    assert "Helen" not in outsider.get(f"/graph/evidence?start={start}&end={end}").text
    assert "Helen" in visit(company, "reader").get(f"/graph/evidence?start={start}&end={end}").text


def test_the_home_pages_map_leads_to_a_topics_documents_entities_and_conflicts(reader):
    tiles = reader.page(reader.page("/").css_first("#topics").attributes["data-load"]).css(".topic h3 a")

    page = reader.page(next(each for each in tiles if "Kestrel" in each.text()).attributes["href"])

    assert "Project Kestrel" in texts(page, ".chip") and "kestrel-charter.docx" in page.text()
    conflict = page.css_first("a[href*='contradictions?about']").attributes["href"]
    assert reader.page(conflict).css("article.dispute")
