import io

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from evigraph.extraction.pipeline import extract
from evigraph.extraction.readers import read
from evigraph.providers.cache import ModelCache, Owner

BODY = getSampleStyleSheet()["BodyText"]


def built(*flowables):
    stream = io.BytesIO()
    SimpleDocTemplate(stream).build(list(flowables))
    return read("a.pdf", stream.getvalue()).blocks


def drawn(lines, turned=False):
    """Each line is its height, then pairs of a place and a text. A figure ends at its place."""
    stream = io.BytesIO()
    canvas = Canvas(stream)
    if turned:
        canvas.translate(750, 0)
        canvas.rotate(90)
    canvas.setFont("Helvetica", 9)
    for y, *pieces in lines:
        for x, text in zip(pieces[::2], pieces[1::2], strict=True):
            (canvas.drawRightString if x > 300 and text[-1] in "0123456789)" else canvas.drawString)(
                x, y, text
            )
    canvas.save()
    return read("a.pdf", stream.getvalue()).blocks


def rows(blocks):
    return [block.text for block in blocks if block.table]


STATEMENT = [
    (740, 60, "The results were as follows (in millions):"),
    (715, 318, "Three Months Ended", 448, "Six Months Ended"),
    (703, 345, "2024", 400, "2025", 470, "2024", 525, "2025"),
    (690, 60, "Sales:"),
    (678, 70, "Boats", 305, "$", 345, "1,200", 360, "$", 400, "1,300", 470, "2,400", 525, "2,500"),
    (666, 60, "Loss on the sale of the old harbour crane and"),
    (655, 70, "its rails", 345, "(30)", 400, "(40)", 470, "(50)", 525, "(60)"),
    (
        630,
        60,
        "The harbour master expects that sales will rise again in the autumn, when the new quay opens.",
    ),
]


@pytest.mark.parametrize("turned", [False, True])
def test_a_statement_without_lines_gives_rows_under_stacked_headers(turned):
    blocks = drawn(STATEMENT, turned)

    assert rows(blocks)[0] == (
        "Sales: Boats; Three Months Ended 2024: $1,200; Three Months Ended 2025: $1,300; "
        "Six Months Ended 2024: 2,400; Six Months Ended 2025: 2,500 (in millions)"
    )
    assert rows(blocks)[1].startswith("Loss on the sale of the old harbour crane and its rails; Three")
    assert blocks[-1].text == STATEMENT[-1][2]


def test_a_ruled_table_keeps_its_merged_and_wrapped_cells_its_caption_and_its_box():
    work = Paragraph("Replace the cables and paint the jib before the winter", BODY)
    cells = [["Site", "Plan", ""], ["", "Work", "Cost"], ["Quay", work, "500"], ["", "Dredge", "700"]]
    spans = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 2), (0, 3))]
    table = Table(cells, [60, 120, 60], style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), *spans])

    blocks = built(table, Paragraph("Table 3: Repairs", BODY))

    assert [block.text for block in blocks] == [
        "Site: Quay; Plan Work: Replace the cables and paint the jib before the winter; Plan Cost: 500",
        "Site: Quay; Plan Work: Dredge; Plan Cost: 700",
        "Table 3: Repairs",
    ]
    assert {block.element for block in blocks} == {"Table 3"}
    assert blocks[0].table.box[::2] == pytest.approx((0.298, 0.702), abs=0.005)


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
def test_a_table_keeps_its_header_past_a_page_break(style):
    cells = [["Berth", "Boats", "Fee"], *([f"Berth {number}", "3", "1,500"] for number in range(50))]

    blocks = built(Table(cells, style=style))

    assert (blocks[-1].page, blocks[-1].text) == (2, "Berth: Berth 49; Boats: 3; Fee: 1,500")
    assert len(rows(blocks)) == 50


@pytest.mark.parametrize(
    "pieces",
    [
        [(60, marker, 90, "Paint the wall by 2025") for marker in ("•", "•", "(a)", "2.1")],
        [(60, title, 500, page) for title, page in (("Summary", "2"), ("Costs", "5"), ("Risks", "11"))],
        [(60, f"{field}: Maria Ortiz", 320, f"{field}: Ana Ruiz") for field in ("By", "Name", "Title")],
        [(60, "the harbour wall was built by a firm", 320, "and a new crane will arrive in the spring")] * 4,
    ],
)
def test_lists_contents_signatures_and_columns_of_prose_are_no_tables(pieces):
    assert not rows(drawn([(700 - 13 * number, *line) for number, line in enumerate(pieces)]))


def test_the_narrow_cells_of_a_shaded_row_are_no_ruling_lines():
    cells = [
        ["", "", "2024", "2025"],
        ["Opening", "", "605", "565"],
        ["Paid", "", "(43)", "(59)"],
        ["Left", "", "562", "506"],
    ]
    shading = [("BACKGROUND", (col, row), (col, row), "lightblue") for col in range(4) for row in (1, 3)]
    padding = [("LEFTPADDING", (1, 0), (1, -1), 0), ("RIGHTPADDING", (1, 0), (1, -1), 0)]
    lines = [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")]

    blocks = built(Table(cells, [120, 2, 60, 60], style=shading + padding + lines))

    assert rows(blocks)[1] == "Paid; 2024: (43); 2025: (59)"


def test_a_caption_is_an_element_and_a_sentence_that_names_one_is_not():
    blocks = built(Paragraph("Fig. 2. The quay", BODY), Paragraph("Figure 2 shows the quay.", BODY))

    assert [block.element for block in blocks] == ["Figure 2", None]


RULED = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


@pytest.mark.parametrize(
    ("row", "count", "repeats"),
    [
        (["Bay", "3", "1.50"], 60, 0),
        (["Bay", "3", "1.50"], 60, 1),
        (["Bay", "dry", "old"], 60, 0),
        (["Bay", "3", ""], 38, 0),
    ],
    ids=["narrow", "repeated header", "words", "one row with an empty cell"],
)
def test_a_ruled_table_over_two_pages_is_one_table(settings, tmp_path, row, count, repeats):
    cells = [["Site", "Qty", "Fee"], ["Quay", *["1"] * 2], *[row] * (count - 1)]
    SimpleDocTemplate(file := io.BytesIO()).build([Table(cells, style=RULED, repeatRows=repeats)])
    reading, cache = read("a.pdf", file.getvalue()), ModelCache(tmp_path, Owner("w", "d", "v"))

    [table] = extract("a.pdf", reading, settings, cache).tables

    assert reading.blocks[-1].page == 2
    assert (table.rows, table.header_rows, table.cells[-1].row) == (count + 1, 1, count)
    assert table.description.startswith(f"{count} rows")


def test_tables_side_by_side_are_read_apart():
    lines = [
        ("Port", "Boats", "Crew", "Hours"),
        ("Tarn", "12", "Ana", "38"),
        ("Ness", "9", "Li", "20"),
        ("Voe", "4", "Omar", "31"),
    ]

    blocks = drawn([(700 - 13 * at, 60, a, 120, b, 260, c, 340, d) for at, (a, b, c, d) in enumerate(lines)])

    assert rows(blocks)[::3] == ["Port: Tarn; Boats: 12", "Crew: Ana; Hours: 38"]
