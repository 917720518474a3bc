"""The site's jobs may not be running, so each test sees to those that it has queued."""

import pytest

from evigraph.graph.workspaces import researches

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def shared_workspace(open_workspace, running_vendors, tmp_path_factory):
    graph = open_workspace(**running_vendors.addresses)
    (file := tmp_path_factory.mktemp("research") / "charter.md").write_text(
        "The budget for Project Heron is €4.2 million.", encoding="utf-8"
    )
    graph.ingest(file)
    return graph


@pytest.fixture
def ada(visit, shared_workspace, vendors):
    editor = visit(shared_workspace, "editor")
    assert "needs a key" in editor.page("/research/new", kind="panel").text()
    for provider in ("claude", "gpt"):
        page = editor.submit("/research/providers/key", provider=provider, key=vendors.key)
    assert page.text().count("your key") == 2 and vendors.key not in page.html
    return editor


def newest(visitor):
    return visitor.graph.researches().items[0].id


def after_its_jobs(visitor):
    return visitor.page(f"/research/{visitor.graph.resume_research(newest(visitor)).id}")


def test_a_panel_goes_from_a_draft_through_a_decision_to_a_shared_report(ada, visit, vendors):
    asked = {"prompt": f"Budget? {HOSTILE}", "provider": ["claude", "gpt"], "label": "Memo", "text": "Hush."}
    draft = ada.submit("/research/new/panel", **asked, action="draft")
    path = f"/research/{newest(ada)}"
    assert len(draft.css("[name=provider][checked]")) == 2
    vendors.script = lambda call: (
        call.refusal(400, HOSTILE)
        if call.provider == "claude"
        else call.reply(f"The budget for Project Heron is €6 million.\n\n{HOSTILE}")
        if call.purpose == "research"
        else None
    )
    ada.submit(f"{path}/approve", provider=["claude", "gpt"], model="gpt gpt-6-luna", writer="gpt-6-luna")
    assert HOSTILE in after_its_jobs(ada).css_first(".cause").text()
    ada.submit(f"{path}/confirm", decision="proceed")

    report = after_its_jobs(ada)

    assert not report.css("main script") and HOSTILE in report.css_first("details .written").text()
    assert (
        "€4.2 million"
        in ada.page(report.css_first("main [data-source]").attributes["href"]).css_first("mark").text()
    )
    assert "gpt-6-luna" in ada.page("/research/costs", research=newest(ada)).text()
    reader = visit(ada.graph, "reader")
    reader.page(path, status=404)
    link = ada.submit(f"{path}/share").css_first("[data-copy]").attributes["data-copy"]
    assert ada.get(link).status_code == 200 and not reader.page(path).css("main form")
    ada.submit(f"{path}/favourite", favourite=True)
    assert len(ada.page("/research", favourites=True).css("tbody tr")) == 1
    assert "reused at no cost" in ada.page(f"{path}/enhance").text()
    vendors.reset()
    ada.submit(f"{path}/enhance", provider="claude")
    assert "paid earlier" in after_its_jobs(ada).text()
    ada.submit(f"{path}/delete")
    assert ada.get(link).status_code == 404


def test_the_form_keeps_what_was_typed_through_an_improvement_and_a_mistake(ada):
    improved = ada.submit("/research/new/panel", prompt="cranes", text="Two lines\r\nof it", action="improve")
    refused = ada.form("/research/new?kind=panel", "/panel")(status=422, prompt="cranes")

    assert improved.css_first("[name=prompt]").text() == "What do cranes cost in Europe?"
    assert improved.css_first("[name=original_prompt]").attributes["value"] == "cranes"
    assert improved.css_first("[name=text]").text() == "Two lines\nof it"
    assert "Tick at least one" in refused.text() and refused.css_first("[name=prompt]").text() == "cranes"


def test_research_on_documents_shows_its_phase_and_then_a_report_whose_citations_open(
    visit, shared_workspace
):
    editor = visit(shared_workspace, "editor")
    document = editor.page("/research/new").css_first("[name=document]").attributes["value"]
    editor.submit(
        "/research/new/documents", instruction=f"Budgets {HOSTILE}", scope="quick", document=document
    )
    queued = newest(editor)
    assert editor.page(f"/research/{queued}").css_first("h1").text() == f"Budgets {HOSTILE}"
    editor.submit(f"/research/{queued}/delete")
    researches.create(shared_workspace._graph, "7" * 32, "Why?", scope="quick", phase="Extracting evidence")
    assert (
        editor.page(f"/research/{'7' * 32}").css_first("[data-refresh] .steps strong").text()
        == "Extracting evidence"
    )

    report = editor.page(f"/research/{shared_workspace.research('Budgets', scope='quick').id}")

    source = editor.page(report.css_first("article a.cite").attributes["href"])
    assert "€4.2 million" in source.css_first("mark").text()


def test_an_admin_lists_and_withdraws_any_link_and_the_page_shows_nothing_private(ada, visit, vendors):
    section = {
        "heading": "Prices",
        "text": "Cranes are dear [Takeover memo].",
        "sources": ["gpt", "Takeover memo"],
    }
    vendors.script = lambda call: (
        call.refusal(400, "Account org-4711 is overdue")
        if call.provider == "claude"
        else call.reply({"sections": [section]})
        if call.purpose == "synthesis"
        else None
    )
    asked = {"prompt": "Cranes?", "provider": ["claude", "gpt"], "label": "Takeover memo", "text": "Hush."}
    ada.submit("/research/new/panel", **asked)
    path = f"/research/{newest(ada)}"
    after_its_jobs(ada)
    go_on = ada.form(path, "/confirm")
    go_on(), go_on()  # a double click
    own = after_its_jobs(ada).text()
    link = ada.submit(f"{path}/share").css_first("[data-copy]").attributes["data-copy"]
    ada.graph.set_role(ada.member.id, "reader")
    admin = visit(ada.graph)

    shown = [admin.get(link).text, admin.page(path).text(), admin.get(f"{path}/download?format=json").text]

    for private in ("org-4711", "Takeover memo"):
        assert private in own and not any(private in each for each in shown)
    assert all("Cranes are dear" in each and "Context 1" in each for each in shown)
    assert f"shared by {ada.member.name}" in admin.page("/settings/public-links").css_first(".entry").text()
    visit(ada.graph, "editor").submit(f"{path}/unshare", status=403)
    assert "no longer works" in admin.submit(f"{path}/unshare").text()
    withdrawn = admin.get(link)
    assert (withdrawn.status_code, withdrawn.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert "has been withdrawn" in withdrawn.text


def test_the_links_that_a_removed_member_made_end_and_those_of_others_stay(visit, shared_workspace):
    editors = [visit(shared_workspace, "editor") for _ in range(2)]
    for number, editor in enumerate(editors):
        editor.submit(f"/research/{shared_workspace.research(f'Budget {number}', scope='quick').id}/share")

    shared_workspace.remove_member(editors[0].member.id)

    assert [each.shared_by for each in shared_workspace.public_links()] == [editors[1].member.name]


def test_a_refusal_in_the_question_beats_the_ticks_and_an_enhancement_keeps_the_documents(ada, vendors):
    asked = {"prompt": "What is the budget? Do not use Claude.", "provider": ["claude", "gpt"]}
    ada.submit("/research/new/panel", **asked, action="validate")
    ada.submit("/research/new/panel", **asked, use_workspace=True)
    after_its_jobs(ada)
    first = newest(ada)

    assert {each.provider for each in vendors.calls} == {"gpt"}
    assert ada.page(f"/research/{first}/enhance").css("[name=use_workspace][checked]")
    ada.graph.set_provider_key(ada.member.id, "glm", vendors.key)
    theirs = ada.app.state.service.workspace(ada.member.workspace).seen_by(ada.member)
    kept, dropped = (theirs.enhance_research(first, models="glm", use_workspace=it) for it in (None, False))
    assert kept.panel.passages == ada.graph.saved_research(first).panel.passages != dropped.panel.passages
    for each in (kept, dropped):
        theirs.delete_research(each.id)
