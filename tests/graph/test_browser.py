"""Neo4j Browser, in a real Chromium. EVIGRAPH_TEST_PICTURE names a file for the first query's picture."""

import os
import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
MILLISECONDS = 180_000


def test_every_favourite_is_a_query_that_runs_as_it_is(company):
    with zipfile.ZipFile(company.browser().favourites) as archive:
        favourites = {name: archive.read(name).decode() for name in archive.namelist()}

    assert {name.partition("/")[0] for name in favourites} == {"evigraph tables", "evigraph pictures"}
    assert not [name for name, query in favourites.items() if "$" in query]
    assert company.query(favourites["evigraph tables/authors.cypher"]) == company.report("authors")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
def test_the_first_query_draws_a_styled_picture_and_a_pasted_report_shows_its_rows(company, managed_server):
    kit = company.browser()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        page.set_viewport_size({"width": 1300, "height": 950})
        page.set_default_timeout(MILLISECONDS)
        expect.set_options(timeout=MILLISECONDS)
        page.goto(kit.url)
        page.fill("[data-testid=password]", kit.password)
        page.click("[data-testid=connect]")
        page.get_by_text("You are connected").wait_for()

        page.click("[data-testid=editor-Run]")
        marsh = page.locator("g.node", has_text="Marsh").first
        expect(marsh.locator("circle.b-outline")).to_have_attribute("fill", "#FFC454")
        if picture := os.environ.get("EVIGRAPH_TEST_PICTURE"):
            drawing = page.locator("[data-testid=frame]", has=marsh)
            drawing.get_by_title("Fullscreen").dispatch_event("click")
            page.get_by_title("Collapse the node properties display").dispatch_event("click")
            page.wait_for_timeout(8000)
            page.get_by_label("zoom-to-fit").dispatch_event("click")
            page.wait_for_timeout(2000)
            page.screenshot(path=picture)
            page.get_by_title("Close fullscreen").first.dispatch_event("click")

        page.click("#monaco-main-editor")
        page.keyboard.insert_text(company.report_cypher("authors", author="Priya"))
        page.click("[data-testid=editor-Run]")
        expect(page.locator("[data-testid=frame]").first).to_contain_text("safety-audit.docx")
