"""Follow-ups, drafts and versions on the pages."""


def test_a_follow_up_carries_the_last_turn(visit, company):
    visitor = visit(company, "reader")
    form = visitor.page("/ask", q="What is the budget for Project Heron?").css(
        "form.ask-box input[type=hidden]"
    )
    carried = {each.attributes["name"]: each.attributes["value"] for each in form}

    page = visitor.page("/ask", q="and Project Dipper?", **carried)

    assert "Project Heron" in page.css_first("ol.list").text()
    assert company.ask("What is the budget for Project Dipper?").answer in page.css_first(".answer").text()


def test_a_draft_is_marked_up_as_text_and_a_broken_one_is_named(visit, company):
    visitor = visit(company, "reader")

    def sent(name, text):
        files = {"file": (name, text.encode())}
        return visitor.post("/ask/draft", data={"csrf": visitor.csrf, "as_of": "", "format": ""}, files=files)

    marked, broken = (
        sent("<i>.txt", "The budget for Project Heron is €3 million."),
        sent("draft.pdf", "%PDF-1.7"),
    )

    assert "1 contradicted" in marked.text and "<i>" not in marked.text
    assert broken.status_code == 422 and "draft.pdf" in broken.text


def test_a_documents_page_shows_its_versions_and_takes_a_correction(visit, graph, write):
    graph.ingest(write("fares.md", "The ferry fare is £4."), write("tickets.md", "A ticket costs £6."))
    old, new = (each.id for each in graph.documents())

    page = visit(graph).submit(f"/documents/{new}/replaces", old=old)

    assert [badge.text() for badge in page.css(".list .stack .badge")][-2:] == ["current", "replaced"]
