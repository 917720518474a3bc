import datetime
import io

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def saved(file):
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Costs"
    for row in rows:
        book.active.append(row)
    return saved(book)


def texts(name, content):
    return [block.text for block in read(name, content).blocks]


def test_a_word_file_gives_headings_and_tables_in_order_with_changes_accepted():
    document = docx.Document()
    document.add_heading("Costs", 2)
    changed = document.add_paragraph("The crane is ")._p
    changed.append(parse_xml(f"<w:del {WORD}><w:r><w:delText>old</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {WORD}><w:r><w:t>new.</w:t></w:r></w:ins>"))
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ["Item", "Cost", "Crane", "€2M"], strict=True):
        cell.text = text

    assert texts("a.docx", saved(document)) == ["Costs", "The crane is new.", "Item: Crane; Cost: €2M"]


@pytest.mark.parametrize(("author", "is_kept"), [("Ana Ruiz", True), ("Microsoft Office User", False)])
def test_an_author_in_the_properties_counts_unless_it_is_a_default(author, is_kept):
    document = docx.Document()
    document.add_paragraph("Words.")
    document.core_properties.author = author

    assert (f"Author: {author}" in texts("a.docx", saved(document))) == is_kept


def test_a_sheets_rows_carry_their_headers_past_a_title_and_empty_rows():
    header, row = ["Item", "Cost", "Due"], ["Crane", 2000000, datetime.datetime(2025, 3, 1)]

    reading = read("a.xlsx", workbook([None, "Harbour plan"], [], header, [], row))

    line = "Item: Crane; Cost: 2000000; Due: 2025-03-01"
    assert [block.text for block in reading.blocks] == ["Costs", "Harbour plan", line]
    assert [(cell.header, line[cell.start : cell.end]) for cell in reading.blocks[-1].cells][1] == (
        "Cost",
        "2000000",
    )


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("evigraph.extraction.readers.office.LARGEST_UNPACKED", 1000)

    with pytest.raises(UnreadableError, match="unpacks to"):
        read("a.xlsx", workbook(["Item"]))


@pytest.mark.parametrize(
    ("value", "format", "expected"),
    [
        (650000, '"$"#,##0', "$650,000"),
        (-12.5, "#,##0.00 [$€-407]", "-€12.50"),
        (900, "[$CHF-807] #,##0", "CHF 900"),
        (0.07, "0%", "7%"),
        (12, "[$-409]0", "12"),
        (80, '"R$"\\ #,##0.00', "R$80"),
        (80, "[$¥-804]#,##0", "CNY 80"),
        (80, "[$$-en-AU]#,##0", "AUD 80"),
        (80, "#,##0\\ [$kr.-406]", "DKK 80"),
        (80, '#,##0.00\\ "zł"', "zł 80"),
        (80, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$80"),
        (2.0375, "£0.00", "£2.0375"),
        (1.729, "0.000\\ €", "€1.7290"),
        (0.00002, "General", "0.00002"),
        (2_500_000, '£0.0,,"m"', "£2.50 million"),
        (12.5, '0.0 "kg"', "12.5 kg"),
        (420, "00000", "00420"),
        (5550100123, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(555) 010-0123"),
        (17, '"INV-"0000', "INV-0017"),
        (datetime.datetime(2025, 3, 1), "mmm-yy", "March 2025"),
        (datetime.timedelta(hours=37.5), "[h]:mm", "37:30:00"),
    ],
)
def test_a_number_keeps_the_unit_that_only_its_format_shows(value, format, expected):
    book = openpyxl.Workbook()
    book.active.append(["Item", "Cost"])
    book.active.append(["Crane", value])
    book.active["B2"].number_format = format

    assert texts("a.xlsx", saved(book))[-1] == f"Item: Crane; Cost: {expected}"


def test_the_date_of_a_librarys_template_is_not_the_documents():
    document = docx.Document()
    document.add_paragraph("Words.")

    assert read("a.docx", saved(document)).created is None


def test_merged_cells_of_a_sheet_head_all_their_columns():
    book = openpyxl.Workbook()
    for row in (["Item", 2024], [None, "Plan", "Actual"], ["Crane", 5, 6]):
        book.active.append(row)
    book.active.merge_cells("B1:C1")
    book.active.merge_cells("A1:A2")

    assert texts("a.xlsx", saved(book))[-1] == "Item: Crane; 2024 Plan: 5; 2024 Actual: 6"


def test_a_formula_that_was_never_calculated_is_warned_of():
    reading = read("a.xlsx", workbook(["Item", "Cost"], ["Crane", 5], ["Total", "=SUM(B2)"]))

    assert reading.warnings[0].startswith("Formulas without a stored value were not read (1)")


def test_a_word_tables_merged_cell_belongs_to_each_of_its_rows_and_hidden_text_to_none():
    document = docx.Document()
    table = document.add_table(3, 2)
    for cell, text in zip(table._cells, ["Site", "Cost", "North", "5", "", "6"], strict=True):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    document.add_paragraph().add_run("Fill this in.").font.hidden = True

    assert texts("a.docx", saved(document)) == ["Site: North; Cost: 5", "Site: North; Cost: 6"]


def test_a_workbook_leaves_out_what_is_struck_or_on_a_hidden_sheet_and_names_the_sheet():
    book = openpyxl.Workbook()
    changed = CellRichText(
        TextBlock(InlineFont(strike=True), "90"), "75", TextBlock(InlineFont(vertAlign="superscript"), "1")
    )
    for row in (["Item", "Cost"], ["Crane", changed], ["Winch", 8]):
        book.active.append(row)
    book.active["A3"].font = book.active["B3"].font = Font(strike=True)
    book.create_sheet("Draft").append(["Crane", 60])
    book["Draft"].sheet_state = "hidden"

    reading = read("a.xlsx", saved(book))

    assert [block.text for block in reading.blocks] == ["Sheet", "Item: Crane; Cost: 75 ¹"]
    assert reading.warnings[0].startswith("Hidden sheets were left out: Draft.")
