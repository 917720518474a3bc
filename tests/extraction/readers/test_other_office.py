"""Slides, OpenDocument, RTF, and the formats from before 2007."""

import io
import shutil
import subprocess
import zipfile

import pptx
import pytest
import xlwt
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read

SPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "draw"))


def saved(file):
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


def blocks(name, content):
    return [(block.role.name, block.text) for block in read(name, content).blocks]


def opendocument(kind, body):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        within = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
        package.writestr(
            "content.xml", f"<office:document-content {SPACES}>{within}</office:document-content>"
        )
    return file.getvalue()


def test_slides_are_pages_in_the_order_shown_with_their_notes_and_the_figures_of_their_charts():
    deck = pptx.Presentation()
    deck.core_properties.author = ""
    last, first = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    deck.slides._sldIdLst.append(deck.slides._sldIdLst[0])
    first.shapes.title.text, last.shapes.title.text = "Plan", "Sales"
    first.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "The crane is new."
    first.notes_slide.notes_text_frame.text = "It came late."
    figures = CategoryChartData(number_format="0%")
    figures.categories = ["North"]
    figures.add_series("Growth", [0.07])
    last.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, figures)

    assert [(block.page, block.text) for block in read("a.pptx", saved(deck)).blocks] == [
        (1, "Plan"),
        (1, "The crane is new."),
        (1, "It came late."),
        (2, "Sales"),
        (2, "North; Growth: 7%"),
    ]


def test_an_opendocument_text_gives_its_notes_and_not_its_deletions_or_comments():
    body = (
        "<text:tracked-changes><text:deletion><text:p>old</text:p></text:deletion></text:tracked-changes>"
        "<text:h>Costs</text:h><text:p>The<text:s/>crane<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>A blue one.</text:p></text:note-body></text:note> is "
        "<office:annotation><text:p>Sure?</text:p></office:annotation><text:span>new</text:span>.</text:p>"
    )

    assert blocks("a.odt", opendocument("text", body)) == [
        ("HEADING", "Costs"),
        ("PARAGRAPH", "The crane is new."),
        ("PARAGRAPH", "A blue one."),
    ]


def test_an_opendocument_sheet_gives_stored_values_and_skips_its_million_empty_rows():
    def row(*cells, times=1):
        return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'

    def cell(text, more=""):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    money = 'office:value-type="currency" office:currency="EUR" office:value="1200.5"'
    rows = [
        row(cell("Item"), cell("Plan"), cell("Actual")),
        row(cell("Crane"), cell("1.201 €", f'{money} table:number-columns-repeated="2"')),
        row('<table:table-cell table:number-columns-repeated="16384"/>', times=1_000_000),
    ]
    sheet = f'<table:table table:name="Costs">{"".join(rows)}</table:table>'

    assert blocks("a.ods", opendocument("spreadsheet", sheet)) == [
        ("HEADING", "Costs"),
        ("ROW", "Item: Crane; Plan: €1,200.50; Actual: €1,200.50"),
    ]


def test_an_old_workbook_keeps_its_units_and_merged_headers():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Costs")
    sheet.write_merge(0, 1, 0, 0, "Item")
    sheet.write_merge(0, 0, 1, 2, "Plan")
    for col, (header, value, format) in enumerate([("Cost", 900, '"$"0'), ("Due", 45717, "D-MMM-YY")], 1):
        sheet.write(1, col, header)
        sheet.write(2, col, value, xlwt.easyxf(num_format_str=format))
    sheet.write(2, 0, "Crane")

    assert blocks("a.xls", saved(book))[1] == ("ROW", "Item: Crane; Plan Cost: $900; Plan Due: 2025-03-01")


def test_an_old_workbook_leaves_out_struck_text_and_hidden_sheets():
    book, struck = xlwt.Workbook(), xlwt.easyfont("struck_out on")
    sheet, draft = book.add_sheet("Costs"), book.add_sheet("Draft")
    sheet.write_rich_text(0, 0, ["It costs ", ("90", struck), ("75.", xlwt.easyfont(""))])
    draft.write(0, 0, "It costs 60.")
    draft.visibility = 1

    assert blocks("a.xls", saved(book)) == [("HEADING", "Costs"), ("PARAGRAPH", "It costs 75.")]


WORKBOOK_OF_2003 = """<?xml version="1.0" encoding="UTF-8"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>
<Row><Cell><Data>Item</Data></Cell><Cell Index="3"><Data>Cost</Data></Cell></Row>
<Row><Cell MergeAcross="1"><Data>Crane</Data></Cell><Cell><Data Type="Number">5.0</Data></Cell></Row>
</Table></Worksheet></Workbook>"""


@pytest.mark.parametrize(
    "export", ["Item\tCost\nCrane\t5", "<TABLE><TR><TD>Item<TD>Cost<TR><TD>Crane<TD>5", WORKBOOK_OF_2003]
)
def test_an_export_that_only_calls_itself_a_workbook_is_read_as_what_it_is(export):
    assert blocks("a.xls", export.encode()) == [("ROW", "Item: Crane; Cost: 5")]


RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}
{\stylesheet{\s1 heading 1;}}{\*\generator Writer}
\pard\s1 Costs\par
\pard M\'f6ller and {\f1\'c8\'e2\'e0\'ed} paid \u8364?5{\deleted  twice}.{\footnote In cash.}\par
\trowd\cellx1000\cellx2000\pard\intbl Item\cell Cost\cell\row
\trowd\cellx1000\cellx2000\pard\intbl Crane\cell 5\cell\row\pard}"""


def test_rich_text_gives_every_script_with_headings_tables_and_notes_and_changes_accepted():
    assert blocks("a.rtf", RTF) == [
        ("HEADING", "Costs"),
        ("PARAGRAPH", "Möller and Иван paid €5."),
        ("ROW", "Item: Crane; Cost: 5"),
        ("PARAGRAPH", "In cash."),
    ]
    assert blocks("a.doc", RTF) == blocks("a.rtf", RTF)
    with pytest.raises(UnreadableError, match="damaged"):
        read("a.rtf", RTF[:-40])


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_an_old_word_file_goes_through_libreoffice_and_without_it_names_that_fix(tmp_path, monkeypatch):
    (tmp_path / "a.rtf").write_bytes(RTF)
    convert = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}", "--convert-to", "doc", "a.rtf"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    content = (tmp_path / "a.doc").read_bytes()

    assert ("ROW", "Item: Crane; Cost: 5") in blocks("a.doc", content)

    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(UnreadableError, match="needs LibreOffice"):
        read("a.doc", content)
