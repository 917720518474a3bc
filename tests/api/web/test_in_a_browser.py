"""One visit's story, in real Chromium: the files are uploaded once, and the tests read on from there."""

import io

import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

SCRIPT = "<script>window.ran = 1</script>"
PICTURE = "<img src=x onerror=window.ran=1>"
NAME = f"{PICTURE}.eml"
MAIL = f"""From: Maria Ortiz <maria@example.org>
Date: Wed, 9 Jul 2025 10:00:00 +0000
Subject: Heron {SCRIPT}
Content-Type: text/plain; charset=utf-8

Project Heron has a budget of €5.1M.

The crane for Project Heron weighs 40 tonnes with {SCRIPT} and {PICTURE} on it.
"""
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def charter():
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 760, "This is the charter of Project Heron, a new crane for the north quay.")
    canvas.showPage()
    canvas.drawString(72, 760, "The budget for Project Heron is €4.2 million.")
    canvas.drawString(72, 200, "Maria Ortiz reports to John Smith.")
    canvas.save()
    return file.getvalue()


@pytest.fixture(scope="module")
def team(open_workspace):
    return open_workspace()


@pytest.fixture
def page(browse, team):
    """At the end of the upload, for the first test that runs."""
    page = browse(team, role="editor")
    if not team.documents():
        files = {"charter.pdf": charter(), NAME: MAIL.encode(), "broken.docx": b"no document"}
        page.evaluate(DROP, [[name, list(content)] for name, content in files.items()])
        expect(page.locator("h1")).to_have_text("1 document could not be read")
        expect(page.locator(".files li", has_text="broken.docx").locator(".cause")).to_be_visible()
        expect(page.locator(".files .badge")).to_have_text(["added", "added", "failed"])
    return page


def test_a_newcomer_drops_in_files_asks_and_sees_the_quote_highlighted_on_its_page(page):
    page.get_by_role("link", name="Ask", exact=True).click()
    page.get_by_role("searchbox").fill("Who does Maria Ortiz report to?")
    page.keyboard.press("Enter")
    expect(page.locator(".answer h2")).to_contain_text("John Smith")

    page.locator(".answer .cite").first.press("Enter")

    source = page.get_by_role("dialog", name="Source")
    expect(source).to_contain_text("Page 2 of 2")
    expect(source.locator(".highlight")).to_be_in_viewport()
    sheet, highlight = source.locator("img").bounding_box(), source.locator(".highlight").bounding_box()
    assert (highlight["y"] - sheet["y"]) / sheet["height"] == pytest.approx(1 - 210 / 842, abs=0.01)
    page.keyboard.press("Escape")
    expect(source).to_be_hidden()
    expect(page.locator(".answer .cite").first).to_be_focused()


def test_a_contradiction_is_dismissed_and_brought_back(page, team):
    page.goto("/app/contradictions")
    assert set(page.locator("mark").all_inner_texts()) == {"€4.2 million", "€5.1M"}

    page.get_by_role("button", name="Dismiss").click()

    expect(page.get_by_text("No open contradictions")).to_be_visible()
    assert team.contradictions().total == 0
    page.get_by_role("link", name="Dismissed").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_have_text("Undone. It is as it was before.")
    assert team.contradictions().total == 1


def test_markup_in_a_name_a_title_and_a_text_shows_as_text(page, team, visit):
    ids = {each.name: each.id for each in team.documents()}
    own = f"/documents/{ids[NAME]}"
    paths = ["/", "/documents", own, f"{own}/findings", f"{own}/tables", f"/source?document={ids[NAME]}"]
    paths += ["/contradictions", f"/compare?old={ids['charter.pdf']}&new={ids[NAME]}"]
    paths += ["/ask?q=What+is+the+budget+for+Project+Heron", "/ask/passages?q=Heron&mode=keyword"]
    paths += [
        f"/entities/{team.entities('Heron', type='PROJECT').items[0].id}",
        "/health",
        "/reports/authors",
    ]
    visitor = visit(team)

    # The policy would stop a script too, so this looks at the markup itself.
    for path in paths:
        rendered = visitor.page(path)
        assert SCRIPT in rendered.text() or PICTURE in rendered.text(), path
        assert not rendered.css("script:not([src]), [onerror]"), path
    page.goto("/app/contradictions")
    page.get_by_role("link", name=NAME).click()
    expect(page.locator("#source h1")).to_have_text(f"Heron {SCRIPT}")
    expect(page.locator("#source .text")).to_contain_text(f"{SCRIPT} and {PICTURE}")
    assert page.evaluate("window.ran") is None


def test_a_file_over_the_limit_is_refused_by_name_before_it_is_sent(browse, graph):
    page = browse(graph, viewport={"width": 375, "height": 700})
    page.evaluate("document.getElementById('upload').dataset.megabytes = 0.01")

    page.set_input_files("[type=file]", {"name": NAME, "mimeType": "text/plain", "buffer": b"x" * 20_000})

    expect(page.locator(".files li")).to_have_text(f"{NAME}It is larger than 0.01 MB, which is the limit.")
    assert graph.jobs().total == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_an_empty_workspace_has_nothing_to_draw_and_no_script_fails(browse, graph):
    expect(browse(graph, "/graph").get_by_text("Nothing to draw yet")).to_be_visible()
