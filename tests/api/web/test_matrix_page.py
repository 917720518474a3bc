"""The pages of a matrix. The companies are fictional."""

QUESTION = "How long is there to pay an invoice?"


def answers(page):
    return [cell.css_first("span").text() for cell in page.css(".matrix td")]


def test_an_editor_makes_a_matrix_sorts_it_opens_a_quote_and_corrects_a_cell(visit, graph, write):
    for name, days in (("auk", 100), ("fell", 30)):
        graph.ingest(
            write(f"{name}.md", f"# {name}\n\nThe customer shall pay each invoice within {days} days.")
        )
    editor, reader = visit(graph, "editor"), visit(graph, "reader")

    assert "no template" in editor.form("/matrices")(422, name="Terms", template=__file__).text()
    sheet = editor.form("/matrices")(name="Terms <b>", questions=f"{QUESTION}\n\n")
    assert answers(sheet) == ["100 days", "30 days"]
    source = editor.page(sheet.css_first(".matrix .quoted").attributes["href"])
    assert "within 100 days" in source.css_first("mark").text()

    in_order = editor.page(sheet.css("thead a")[1].attributes["href"])
    assert answers(in_order) == ["30 days", "100 days"]
    download = editor.get(in_order.css("a[download]")[1].attributes["href"].removeprefix("/app")).text
    assert download.index("fell.md") < download.index("auk.md")

    cell = in_order.css_first(".matrix .more").attributes["href"]
    assert not reader.page(cell).css("main form[method=post]")
    assert answers(editor.form(cell, "/matrices/review")(answer="120 days")) == ["100 days", "120 days"]
    assert answers(reader.page("/matrices/sheet", name="Terms <b>", having="unreviewed")) == ["100 days"]
