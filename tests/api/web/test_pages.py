"""What the server renders of the examples."""

import io
from base64 import b64decode

import docx
import pytest
from PIL import Image

from evigraph.api.web.app import page_routers
from evigraph.api.web.guard import PageRoute
from evigraph.graph.exploration.deadlines import coming_deadlines
from evigraph.ingest.pictures import page_picture

NO_ID = "0" * 32


@pytest.fixture(scope="module")
def reader(visit, company):
    return visit(company, "reader")


@pytest.fixture(scope="module")
def ids(company):
    return {each.name: each.id for each in company.documents()}


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def link(page, selector):
    return page.css_first(selector).attributes["href"]


def test_every_page_but_those_of_signing_in_wants_a_session_and_every_change_a_token(visit, graph):
    signed_out, admin = visit(graph), visit(graph)
    signed_out.cookies.clear()
    routes = [route for router in page_routers() for route in router.routes if isinstance(route, PageRoute)]

    assert len(routes) > 20
    for route in routes:
        path = route.path_format.format_map(dict.fromkeys(route.param_convertors, NO_ID))
        for method in route.methods:
            assert signed_out.request(method, path).url.path == "/app/sign-in", path
            assert method == "GET" or admin.request(method, path).status_code == 403, path


def test_a_reader_is_offered_no_change_and_is_refused_one(reader, ids):
    document = f"/documents/{ids['safety-audit.docx']}"
    changes = [f"{document}/{verb}" for verb in ("remove", "details", "reviewed")]

    for path in ("/", "/documents", document, "/contradictions"):
        assert not reader.page(path).css("main form[method=post]"), path
    for path in (*changes, "/uploads", "/uploads/examples", f"/contradictions/{NO_ID}/review"):
        assert "needs the role editor" in reader.submit(path, status=403).text()


def test_another_workspaces_ids_open_nothing(visit, company, ids):
    outsider, id = visit(), ids["capital-budget.xlsx"]
    paths = [f"/documents/{id}{view}" for view in ("", "/findings", "/entities", "/tables", "/original")]
    paths += [f"/source/{company.findings().items[0].evidence.passage}", f"/source?document={id}"]
    paths += [f"/tables/{company.tables().items[0].id}/export", f"/ask?q=budget&document={id}"]

    assert {outsider.get(path).status_code for path in paths} == {404}
    assert "capital-budget" not in outsider.get(f"/compare?old={id}").text


def test_home_shows_the_counts_the_open_contradictions_and_the_health(reader, company):
    home = reader.page("/")

    assert f"Documents{len(company.documents())}" in texts(home, ".stat")
    assert any("€5.1M" in text for text in texts(home, ".named"))
    assert "travel-policy-2024.md" in reader.page(home.css_first("#health").attributes["data-load"]).text()


def test_a_deadline_is_coming_until_its_day_is_over(company):
    [first] = coming_deadlines(company._graph, company.documents()[0].date.replace(year=2000), 1)
    later = coming_deadlines(company._graph, first.date.replace(year=first.date.year + 1), 100)

    assert first in coming_deadlines(company._graph, first.date, 100)
    assert first not in later


def test_an_answer_draws_its_path_and_a_citation_highlights_print_on_the_rendered_page(reader, needs_reader):
    answer = reader.page("/ask", q="Where is the supplier for Project Kestrel based?")
    source = reader.page(link(answer, ".answer .cite[title^=supply-agreement]"))

    assert "Trondheim" in texts(answer, ".stop")[-1]
    assert "kestrel-charter.docx may be out of date" in texts(answer, ".notice")[0]
    assert "Trondheim" in source.css_first("mark").text()
    picture = Image.open(
        io.BytesIO(b64decode(source.css_first(".printed img").attributes["src"].split(",")[1]))
    )
    x, y, width, height = (
        float(source.css_first("rect").attributes[n]) for n in ("x", "y", "width", "height")
    )
    line = (x * picture.width, y * picture.height, (x + width) * picture.width, (y + height) * picture.height)
    assert picture.crop(line).convert("L").getextrema()[0] < 100


def test_a_file_that_cannot_be_drawn_gives_no_picture(write):
    assert page_picture(write("broken.pdf", "%PDF-1.7 and no more"), 1) is None


def test_a_series_is_charted_with_a_source_for_each_bar(reader):
    page = reader.page("/ask", q="How has revenue changed over time?")

    assert len(page.css(".bars a[href^='/app/source/']")) >= 2


def test_a_search_marks_its_words_links_the_entities_and_keeps_to_its_filters(reader):
    page = reader.page("/ask/passages", q="Kestrel budget", kind="email", tag="", since="", mode="keyword")

    assert {name.rpartition(".")[2] for name in texts(page, ".hit .document-link")} == {"eml"}
    assert "Kestrel" in texts(page, ".hit mark")
    assert "Project Kestrel" in texts(page, ".hit a.chip")


def test_a_link_from_another_site_fills_in_the_question_and_does_not_ask_it(reader):
    reply = reader.get("/ask?q=Who+chairs+the+board", headers={"Sec-Fetch-Site": "cross-site"})

    assert 'value="Who chairs the board"' in reply.text
    assert "Sources" not in reply.text


def test_contradictions_and_comparisons_mark_what_differs(reader):
    changes = reader.page("/contradictions", view="changes")
    compared = reader.page(link(changes, "a[href^='/app/compare?']") + "&change=figure")

    assert {"€4.2 million", "€5.1M"} <= set(texts(reader.page("/contradictions", about="kestrel"), "mark"))
    assert link(changes, "a[href^='/app/compare?']") == link(reader.page("/compare"), "main .list a")
    assert "€140" in texts(compared, ".older mark")
    assert "€165" in texts(compared, ".newer mark")


def test_a_documents_pages_show_its_staleness_tables_and_relatives(reader, ids, example_folder):
    policy, budget = (f"/documents/{ids[name]}" for name in ("travel-policy-2024.md", "capital-budget.xlsx"))
    tables = reader.page(f"{budget}/tables")
    original = reader.get(f"{policy}/original")

    assert "to archive" in texts(reader.page(policy), ".badge")
    assert "replaces this" in texts(reader.page(f"{policy}/related"), ".badge")
    assert "€140" in reader.page(f"{policy}/findings", text="hotel", tier="").text()
    assert "Project Kestrel" in texts(reader.page(f"{budget}/entities"), ".chip")
    assert f"{len(tables.css('table')[0].css('tr:has(td)'))} rows" in texts(tables, "header p.small")[0]
    assert texts(tables, "th")[0] in reader.page(link(tables, "a[href$=csv]")).text()
    assert original.content == (example_folder / "travel-policy-2024.md").read_bytes()
    assert original.headers["content-disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/documents/nonsense", 404, "No page has this address"),
        ("/documents?since=soon", 422, "valid date"),
        ("/documents?name=no+such+name&kind=&status=", 200, "No document fits"),
    ],
)
def test_a_wrong_address_gives_a_page_that_says_so(reader, path, status, words):
    page = reader.page(path, status)

    assert words in page.css_first("main").text()
    assert page.css_first(".sidebar")


def test_a_link_to_a_quote_that_has_since_changed_highlights_nothing(visit, graph, write):
    editor = visit(graph, "editor")
    graph.ingest(write("note.md", "The budget for Project Heron is €4.2 million."))
    document = f"/documents/{graph.documents()[0].id}"
    cited = link(editor.page(f"{document}/findings"), ".list a[data-source]")
    assert texts(editor.page("/source", document="note.md", quote="€4.2 million"), "mark") == ["€4.2 million"]

    graph.ingest(write("note.md", "The budget for Project Heron is €9.9 million."))

    assert not editor.page(cited).css("mark")
    assert "no longer stands here" in editor.page(cited).text()
    editor.submit(f"{document}/details", tags="board, q3", kind="policy", reviewer="")
    assert (graph.documents()[0].tags, graph.documents()[0].kind) == (["board", "q3"], "policy")
    assert "Removed note.md" in editor.submit(f"{document}/remove").text()
    assert "has been removed" in editor.page(cited, 404).text()


def test_the_examples_are_queued_from_the_empty_home_and_can_be_cancelled(visit, graph, example_folder):
    admin = visit(graph)

    progress = admin.submit(admin.page("/").css_first("form[action$=examples]").attributes["action"])
    admin.submit(f"/uploads/{graph.jobs().items[0].id}/cancel")

    assert len(progress.css(".files li")) == len(list(example_folder.iterdir()))
    assert graph.jobs().items[0].cancel_requested


def test_the_viewer_shows_each_heading_once_and_a_download_is_named_for_what_it_holds(visit, graph, tmp_path):
    document = docx.Document()
    for heading, level in (("Harbour plan", 1), ("Cranes", 2), ('Bergen’s "quays"', 2)):
        document.add_heading(heading, level)
        document.add_paragraph("The work starts in spring.")
    table = document.add_table(3, 2)
    for at, text in enumerate(["Quay", "Metres", "North", "120", "South", "80"]):
        table.cell(*divmod(at, 2)).text = text
    document.save(tmp_path / "Årsplan.docx")
    graph.ingest(tmp_path / "Årsplan.docx")
    reader = visit(graph, "reader")

    shown = reader.page("/source", document="Årsplan.docx").css_first(".sheet").text()
    export = reader.get(f"/tables/{graph.tables().items[0].id}/export")

    assert [shown.count(each) for each in ("Harbour plan", "Cranes", "quays")] == [1, 1, 1]
    assert export.headers["content-disposition"] == (
        'attachment; filename="_rsplan-Bergen-s-quays.csv"; '
        "filename*=UTF-8''%C3%85rsplan-Bergen-s-quays.csv"
    )
