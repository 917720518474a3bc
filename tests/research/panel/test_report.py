"""Claims against each other and the documents, what is sent, and what a model's words can do on a page."""

import base64
import io
import json
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from evigraph.api import NotFoundError
from evigraph.graph.workspaces import researches
from evigraph.research.panel.claims import sentences_of
from evigraph.research.saved.sharing import shared_page

CHARTER = "The budget for Project Heron is €4.2 million. Maria Ortiz works at Acme Corporation.\n"
HOSTILE = (
    "<script>alert(1)</script> <img src=x onerror=alert(1)> [click](javascript:alert(1)) "
    "![leak](https://example.org/?secret)\n\n<iframe src=//example.org></iframe>"
)


@pytest.fixture(scope="module")
def stocked(open_workspace, running_vendors, tmp_path_factory):
    graph = open_workspace(**running_vendors.settings)
    (file := tmp_path_factory.mktemp("panel") / "charter.md").write_text(CHARTER, encoding="utf-8")
    graph.ingest(file)
    return graph


def page_of(graph, link):
    return shared_page(graph._graph, graph.settings, link.slug)


def test_claims_are_compared_with_each_other_and_the_documents_which_stay_here(stocked, vendors, snapshot):
    vendors.answer(
        claude="## Facts\n\nThe budget for **Project Heron** is €4.2 million. Port Velm has 12 berths.",
        gpt="- The budget for Project Heron is €6 million. ([a.org](https://a.org))\n"
        "- Port Velm has 12 berths.",
    )
    before = snapshot(stocked)

    done = stocked.panel("What is the secret plan?", models=["claude", "gpt"])

    right, wrong, shared = done.panel.claims
    assert [each.verdict for each in done.panel.claims] == ["agrees", "contradicts", "unknown"]
    assert wrong.evidence[0].quote == "The budget for Project Heron is €4.2 million."
    assert [each.text for each in right.differing] == ["The budget for Project Heron is €6 million."]
    assert ([each.model for each in shared.agreeing], shared.differing) == (["gpt-6.2-sol"], [])
    assert "## What our documents contradict\n\n- **GPT:** The budget" in stocked.render_research(done.id)
    sent = json.dumps([call.body for call in vendors.calls])
    assert (
        "Ortiz" not in sent
        and "charter" not in sent
        and vendors.calls_to("synthesis_context")[0].data["disagreements"]
    )
    [node] = set(snapshot(stocked)) - set(before)
    assert "Research" in node and not any(word in node for word in ("secret", "Heron", "Crane"))


def test_the_workspace_is_sent_when_asked_for_and_what_rested_on_a_removed_source_is_withdrawn(
    stocked, vendors, write
):
    stocked.ingest(write("ferry.md", "The ferry Osprey carries 240 passengers. Its hull is green."))
    vendors.answer(claude="The ferry Osprey carries 240 passengers. Most ferries run on diesel.")
    done = stocked.panel("How many does the ferry carry?", models=["claude"], use_workspace=True)
    assert "[ferry.md]\nThe ferry Osprey" in vendors.calls[0].data["contexts"][0]["text"]
    assert done.panel.sections[0].contexts == ["Workspace documents"]

    enhanced = stocked.enhance_research(done.id, contexts={"Memo": "Be brief."})

    stocked.remove("ferry.md")
    vendors.calls.clear()
    stocked.enhance_research(done.id, contexts={"Memo": "Hurry."})

    for id in (done.id, enhanced.id):
        kept = (stocked.settings.workspace_folder / "research" / f"{id}.panel").read_text()
        assert "Osprey" not in kept and "run on diesel" in kept
        assert "A source was withdrawn" in stocked.render_research(id)
    assert "hull" not in stocked.render_research(done.id, "json") + json.dumps(
        [each.body for each in vendors.calls]
    )


def test_sentences_come_from_paragraphs_lists_and_tables_without_their_marks(settings):
    text = "# Title\n\nIt cost $5 [[7]](<https://a.org>). It *rose*.\n\n```\ncode\n```\n\n"
    text += "| Port | Berths |\n|-|-|\n| Velm | 12 |"

    assert sentences_of(text, settings) == ["It cost $5.", "It rose.", "Velm: Berths 12."]


def test_whatever_a_model_writes_stays_text(operator, vendors):
    def hostile(call):
        if call.purpose == "synthesis":
            return call.reply({"sections": [{"heading": HOSTILE, "text": HOSTILE, "sources": ["gpt"]}]})
        if call.purpose == "research_context":
            return call.reply(call.usual_content() | {"title": "</title><script>", "red_flags": [HOSTILE]})
        status, body = call.reply(HOSTILE)
        if call.purpose == "research":
            body["output"][-1]["content"][0]["annotations"] += [{"url": "javascript:alert(1)", "title": "x"}]
        return status, body

    vendors.script = hostile
    id = operator.panel(f"Why {HOSTILE}", models=["gpt"]).id
    pages = [
        page_of(operator, operator.share_research(id)),
        MarkdownIt().render(operator.render_research(id)),
    ]

    for page in map(LexborHTMLParser, pages):
        assert not page.css("script, iframe, [onerror], img:not(.cover), a:not([href^='https://'])")
        assert page.body.text().count("<script>alert(1)</script>") >= 3


def test_markup_that_is_spread_over_two_sections_stays_text(operator, vendors):
    texts = ["![leak][r]\n\n~~~", "~~~\n<script>alert(1)</script>\n~~~\n\n[r]: https://example.org/?secret"]
    sections = [{"heading": "Part", "text": each, "sources": ["gpt"]} for each in texts]
    vendors.script = lambda call: call.reply({"sections": sections}) if call.purpose == "synthesis" else None

    markdown = operator.render_research(operator.panel("Why?", models=["gpt", "glm"]).id)

    assert not LexborHTMLParser(MarkdownIt().render(markdown)).css("script, img")


def test_a_cover_is_painted_by_gemini_and_paid_for_or_else_drawn(operator, vendors):
    def paint(call):
        Image.new("RGB", (42, 18), "teal").save(png := io.BytesIO(), "PNG")
        status, body = call.reply("")
        image = {"mimeType": "image/png", "data": base64.b64encode(png.getvalue()).decode()}
        body["candidates"][0]["content"]["parts"] = [{"inlineData": image}]
        body["usageMetadata"]["candidatesTokensDetails"] = [{"modality": "IMAGE", "tokenCount": 100}]
        return status, body

    id = operator.panel("Cranes?", models=["gpt"], skip_synthesis=True).id
    vendors.script = paint
    first = operator.share_research(id)
    assert "data:image/jpeg" in page_of(operator, first) and operator.share_research(id) == first
    [paid] = operator.provider_calls(research=id, model=operator.settings.cover_model)
    assert paid.cost > 100 * 30 / 10**6

    operator.unshare_research(id)
    assert not list(operator.settings.workspace_folder.rglob(f"{id}.cover"))
    vendors.fail("gemini")
    second = operator.share_research(id)

    assert "data:image/svg+xml" in page_of(operator, second)
    for link in (first, replace(second, slug=f"{id}-{'0' * 32}"), replace(second, slug=id)):
        with pytest.raises(NotFoundError):
            page_of(operator, link)


def test_research_on_documents_is_shared_and_favoured_by_the_same_code(stocked, vendors):
    id = stocked.research("Budgets", scope="quick").id

    page = page_of(stocked, stocked.share_research(id))
    stocked.favourite_research(id)

    assert "€4.2 million" in page and "data:image/svg+xml" in page
    assert vendors.calls == []  # the workspace has not agreed that anything goes to Google
    [listed] = stocked.researches(favourites=True)
    assert (listed.id, listed.title, listed.is_shared, listed.cost.usd) == (id, "Budgets", True, 0)


def test_a_removed_members_panel_is_unshared_and_passes_to_no_namesake(operator, vendors):
    id = operator.panel("Who is for sale?", models=["gpt"]).id
    operator.share_research(id)
    operator._graph.database.run("MATCH (r:Research {id: $id}) SET r.member = 'Maria'", id=id)

    operator.remove_member(operator.add_member("Maria").id)

    assert not operator.saved_research(id).is_shared
    with pytest.raises(NotFoundError):
        researches.read(operator._graph, id, researches.Viewer("Maria"))


def test_deleting_the_workspace_deletes_its_panels_and_their_calls(open_workspace, vendors):
    graph = open_workspace(**vendors.settings)
    link = graph.share_research(graph.panel("Cranes?", models=["gpt"], skip_synthesis=True).id)

    graph.delete_workspace(graph.settings.workspace)

    assert not graph.settings.workspace_folder.exists() and graph.provider_calls().total == 0
    with pytest.raises(NotFoundError):
        page_of(graph, link)
