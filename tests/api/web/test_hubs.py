"""The pages on a staff list in which 120 people report to one manager."""

import csv
import io
import itertools

import pytest
from playwright.sync_api import expect

GIVEN = ["Ada", "Bruno", "Carla", "David", "Elena", "Felix", "Greta", "Hugo", "Irene", "Jonas", "Karin"]
FAMILY = ["Moreau", "Okonkwo", "Petrov", "Quinlan", "Rossi", "Tanaka", "Varga", "Yilmaz", "Abbott", "Brandt"]
PAIRS = itertools.product(GIVEN, [*FAMILY, "Castillo"])
STAFF = [*map(" ".join, itertools.islice(PAIRS, 118)), "José Álvarez", "Priya Raman"]
FILES = {
    "staff.csv": "Name,Title,Company,Reports to\n"
    + "".join(f"{name},Driver,,Walter Zimmer\n" for name in STAFF)
    + "Walter Zimmer,Director,Norvik Freight Ltd,Yvonne Young\n",
    "acme.md": "# Supplier\n\nJohn Smith works at Acme Tools GmbH. Wally Carter reports to Priya Raman.",
    "depot.md": "# Depot\n\nJohn Smith works at Norvik Freight Ltd.\n\nProject Tern is due by March 2027.",
}


@pytest.fixture(scope="module")
def firm(open_workspace, tmp_path_factory):
    """Each test leaves it as it was."""
    folder = tmp_path_factory.mktemp("firm")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph = open_workspace(workers=1)
    graph.ingest(folder)
    return graph


@pytest.fixture(scope="module")
def editor(visit, firm):
    return visit(firm, "editor")


def link(page, words):
    return next(each.attributes["href"] for each in page.css("main a") if each.text() == words)


def test_the_managers_page_opens_with_his_own_relationships_and_leads_to_all(editor, firm):
    page = editor.page(f"/entities/{firm.entity('Walter Zimmer').id}")
    assert [each.text() for each in page.css("main .chip")[:2]] == ["Yvonne Young", "Norvik Freight Ltd"]
    assert "of 122" in page.text()

    pages = [editor.page(link(page, "See all"), offset=offset) for offset in (0, 50, 100)]

    assert {each.text() for page in pages for each in page.css("main .chip")} > set(STAFF)


def test_a_path_leads_through_the_manager_between_names_as_people_type_them(editor):
    page = editor.page("/graph", start="Jose Alvarez", end="Raman, Priya")

    assert ["Walter Zimmer" in each.text() for each in page.css(".panel li blockquote")] == [True, True]


def test_of_two_namesakes_the_one_with_a_path_is_drawn_and_the_other_offered(editor):
    page = editor.page("/graph", start="John Smith", end="Priya Raman")

    assert "Norvik" in page.css_first(".namesakes [aria-current]").text()
    other = editor.page(link(page, "John Smith (person, Acme Tools GmbH)"))
    assert "No chain" in other.css_first("[role=alert]").text()


def test_the_unfolded_hub_has_no_name_over_another_and_a_line_opens_with_its_quote(browse, firm):
    page = browse(firm, "/graph?start=Walter+Zimmer", role="reader")
    page.locator(".dot.focus").press("Enter")
    for count in (25, 49, 97, 123):
        page.get_by_role("button", name="Add neighbours").click()
        expect(page.locator(".dot")).to_have_count(count)

    boxes = page.locator(".dot text:not(.more)").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    for a, b in itertools.combinations(boxes, 2):
        assert min(a["right"], b["right"]) < max(a["x"], b["x"]) or abs(a["y"] - b["y"]) > a["height"] - 1
    page.get_by_role("button", name="Karin Rossi reports to").click()
    expect(page.locator(".panel blockquote")).to_be_in_viewport()


def test_a_cut_report_says_so_and_leads_to_the_rest(editor):
    page = editor.page("/reports/reporting-lines?p.limit=50")
    assert "first 50 rows" in page.css_first("main .notice").text()
    assert "first-50" in editor.get(link(page, "CSV").removeprefix("/app")).headers["content-disposition"]

    whole = editor.page(link(page, "Show all") + "&sort=-person")
    file = editor.get(link(whole, "CSV").removeprefix("/app")).content.decode("utf-8-sig")

    shown = [each.text() for each in whole.css("td:nth-child(2)")]
    assert (len(shown), shown[0], whole.css("main .notice")) == (122, "Walter Zimmer", [])
    assert [row["person"] for row in csv.DictReader(io.StringIO(file))] == shown


@pytest.mark.parametrize("typed", ["Raman, Priya", "príya", "Carla Rossi"])
def test_a_report_takes_a_name_in_any_form_and_a_merged_one(firm, typed):
    merge = firm.merge_entities("Priya Raman", "Carla Rossi")
    rows = firm.report("reporting-lines", under=typed)
    firm.undo_entity_decision(merge.id)

    assert [(row["manager"], row["person"]) for row in rows] == [("Priya Raman", "Wally Carter")]


def test_what_is_due_by_a_month_is_due_on_its_last_day_in_every_report(firm):
    days = [
        firm.report("budgets-and-deadlines")[0]["due"],
        firm.report("deadlines", **{"from": "2027-03-01"})[0]["due"],
        firm.report("timeline", about="Tern")[-1]["date"],
    ]

    assert set(map(str, days)) == {"2027-03-31"}


def test_each_split_that_a_page_offers_works(visit, open_workspace, write):
    graph = open_workspace(workers=1)
    graph.ingest(
        write("a.md", 'Norvik Freight Ltd ("Norvik") hired Ann Lee. NORVIK FREIGHT LTD is in Oslo.'),
        write("b.md", "Bo Chen works at Norvik Freight."),
    )
    editor, own = visit(graph, "editor"), f"/entities/{graph.entity('Norvik Freight Ltd').id}"
    forms = editor.page(own).css("form[action$=split], form[action$=set-apart]")

    assert len(forms) == 3
    for form in forms:
        fields = {each.attributes["name"]: each.attributes["value"] for each in form.css("input")}
        undo = editor.submit(form.attributes["action"], **fields).css_first("form[action$=undo]")
        editor.submit(undo.attributes["action"])
    assert graph.entity_decisions() == []
