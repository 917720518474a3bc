import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read

LEFT = ["The harbour wall was built in", "the winter of 1904 by a firm", "that no longer trades today."]
RIGHT = ["A new crane will arrive from", "the north in the spring and", "will stand on the old quay."]


def pdf(*pages, **options):
    stream = io.BytesIO()
    canvas = Canvas(stream, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def columns(canvas, row_by_row=False):
    lines = [
        (x, 700 - 14 * row, text)
        for x, column in ((60, LEFT), (320, RIGHT))
        for row, text in enumerate(column)
    ]
    for line in sorted(lines, key=lambda line: -line[1]) if row_by_row else lines:
        canvas.drawString(*line)


def rotated(canvas):
    canvas.translate(750, 0)
    canvas.rotate(90)
    columns(canvas)


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (10, 10))), 0, 0, 500, 700)


@pytest.mark.parametrize("draw", [columns, lambda canvas: columns(canvas, row_by_row=True), rotated])
def test_columns_are_read_one_after_the_other(draw):
    assert [block.text for block in read("a.pdf", pdf(draw)).blocks] == [" ".join(LEFT), " ".join(RIGHT)]


def test_headings_rows_and_running_feet_are_told_from_prose_on_their_pages():
    def page(canvas):
        number = canvas.getPageNumber()
        canvas.setFont("Helvetica-Bold", 18)
        canvas.drawString(60, 760, ["Harbour plan", "Costs"][number - 1])
        canvas.setFont("Helvetica", 11)
        canvas.drawString(60, 720, "The wall was put under close and repeated inspec-")
        canvas.drawString(60, 707, "tion by the harbour master.")
        for x, cell in ((60, "Crane"), (300, "2,000"), (400, "1,500")):
            canvas.drawString(x, 680, cell)
        canvas.drawString(60, 660, "That is all.")
        canvas.drawString(60, 40, f"Confidential, page {number}")

    reading = read("a.pdf", pdf(page, page))

    assert reading.title == "Harbour plan"
    assert [(block.role.name, block.text) for block in reading.blocks if block.page == 2] == [
        ("HEADING", "Costs"),
        ("PARAGRAPH", "The wall was put under close and repeated inspection by the harbour master."),
        ("ROW", "Crane 2,000 1,500"),
        ("PARAGRAPH", "That is all."),
        ("FURNITURE", "Confidential, page 2"),
    ]


def test_a_scanned_page_is_named_and_a_whole_scan_is_refused():
    assert read("a.pdf", pdf(columns, scan)).warnings[0].startswith("Page 2: the picture was not read")
    with pytest.raises(UnreadableError, match="OCR"):
        read("a.pdf", pdf(scan))


def test_a_password_is_asked_for_and_opens_the_file():
    locked = pdf(columns, encrypt="open sesame")

    with pytest.raises(UnreadableError, match="--password"):
        read("a.pdf", locked)
    assert read("a.pdf", locked, "open sesame").blocks[0].text == " ".join(LEFT)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr("evigraph.extraction.readers.pdf.opening.MOST_PAGES", 1)

    with pytest.raises(UnreadableError, match="has 2 pages"):
        read("a.pdf", pdf(columns, columns))
