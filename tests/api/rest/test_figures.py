SALES = "# Tarn Ltd sales\n\n| Quarter | Revenue |\n|---|---|\n| Q1 2025 | €400 |\n| Q2 2025 | €500 |\n"


def test_a_reader_gets_a_series_and_its_spreadsheet(join):
    editor = join("editor")
    editor.upload({"sales.md": SALES})
    reader = join("reader", editor.graph)

    [series] = reader.items("/figures", measure="sales", months=3)
    sheet = reader.get("/v1/figures/export", params={"measure": "sales", "format": "csv"})

    assert [(each["value"], each["change_percent"]) for each in series["figures"]] == [(400, None), (500, 25)]
    assert sheet.headers["content-type"].startswith("text/csv")
    assert len(sheet.text.splitlines()) == 3
    assert [each["measure"] for each in reader.items("/figures/measures")] == ["Revenue"]
