"""Raised and struck text, forms and line numbers in a PDF."""

import io

import pypdfium2
import pytest
from pypdfium2 import raw
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from evigraph.extraction.readers import read

PLEA = [
    "The tenant paid the rent on time and now asks the court to award her",
    "damages of $9,000, together with the interest that has run for the",
    "weeks since she left, and the costs of this action against the",
    "owners of the house.",
]


def texts(content):
    return [block.text for block in read("a.pdf", content).blocks]


def drawn(draw):
    canvas = Canvas(file := io.BytesIO())
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


def typeset(markup):
    SimpleDocTemplate(file := io.BytesIO()).build([Paragraph(markup, getSampleStyleSheet()["BodyText"])])
    return file.getvalue()


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("It cost $740<super>2</super> in all.", "It cost $740 ² in all."),
        ("It cost $740<super>12</super>, all told.", "It cost $740 ¹², all told."),
        ("Up to 10<super>-4</super> of 20 m<super>2</super>.", "Up to 10⁻⁴ of 20 m²."),
        (
            "Up to 10<super size=6 rise=3>9</super>/ml by the 3<super>rd</super> day.",
            "Up to 10⁹/ml by the 3rd day.",
        ),
        ("Pay <strike>$900 a week in cash</strike> $700 a month.", "Pay $700 a month."),
        (f"Pay the rent <strike>{'and much else ' * 20}</strike>on time.", "Pay the rent on time."),
        ("Pay <strike>900</strike>700 a month, <u>in advance</u>.", "Pay 700 a month, in advance."),
    ],
)
def test_a_page_reads_as_it_is_shown(markup, expected):
    assert texts(typeset(markup)) == [expected]


def test_a_reviewers_stroke_counts_and_a_line_that_runs_past_its_words_does_not():
    def page(canvas):
        canvas.drawString(100, 700, "Pay 900 700 now.")
        canvas.drawString(100, 600, "Keep this.")
        canvas.line(20, 604, 500, 604)

    document = pypdfium2.PdfDocument(drawn(page))
    first = document[0]
    stroke = raw.FPDFPage_CreateAnnot(first, raw.FPDF_ANNOT_STRIKEOUT)
    raw.FPDFAnnot_AppendAttachmentPoints(stroke, raw.FS_QUADPOINTSF(124, 710, 144, 710, 124, 697, 144, 697))
    raw.FPDFPage_CloseAnnot(stroke)
    document.save(file := io.BytesIO())

    assert texts(file.getvalue()) == ["Pay 700 now.", "Keep this."]


def test_each_value_of_a_form_stands_with_its_label_and_each_box_has_its_state():
    def page(canvas):
        form = canvas.acroForm
        for x, y, label in [
            (60, 700, "Tenant: ______"),
            (60, 660, "Town"),
            (300, 660, "Postcode"),
            (60, 600, "Risk:"),
        ]:
            canvas.drawString(x, y, label)
        form.textfield(value="Ana Ruiz", x=105, y=695, height=18)
        form.textfield(value="Hull", x=60, y=636, height=18)
        form.textfield(value="HU1 2AB", x=300, y=636, height=18)
        form.choice(value="h", options=[("Low", "l"), ("High", "h")], x=200, y=595, height=18)
        for y, label, is_ticked in [(560, "The flat is dry.", False), (540, "The flat is lit.", True)]:
            form.checkbox(checked=is_ticked, x=60, y=y - 2, size=12)
            canvas.drawString(90, y, label)
        form.textfield(value="9", tooltip="Keys", x=60, y=400, height=18)
        form.textfield(value="secret", fieldFlags="password", x=60, y=300, height=18)

    assert texts(drawn(page)) == [
        "Tenant: Ana Ruiz",
        "Town: Hull",
        "Postcode: HU1 2AB",
        "Risk: High",
        "[not ticked] The flat is dry.",
        "[ticked] The flat is lit.",
        "Keys: 9",
    ]


def test_the_squares_of_a_printed_form_are_boxes():
    def page(canvas):
        for y, label in [(700, "The flat is dry."), (680, "The flat is lit.")]:
            canvas.rect(60, y - 1, 10, 10)
            canvas.drawString(76, y, label)
        canvas.lines([(60, 679, 70, 689), (60, 689, 70, 679)])

    assert texts(drawn(page)) == ["[not ticked] The flat is dry.", "[ticked] The flat is lit."]


@pytest.mark.parametrize("numbers_first", [False, True])
@pytest.mark.parametrize("margin", [40, 560])
def test_the_numbers_of_lines_stay_out_of_the_sentences(numbers_first, margin):
    def page(canvas):
        pieces = [
            (x, 700 - 15 * at, text)
            for at, line in enumerate(PLEA * 3)
            for x, text in ((margin, str(at + 8)), (70, line))
        ]
        for piece in sorted(pieces, key=lambda piece: piece[0] != margin) if numbers_first else pieces:
            canvas.drawString(*piece)

    assert " ".join(texts(drawn(page))) == " ".join(PLEA * 3)


def test_so_they_do_in_plain_text_and_those_of_a_list_are_kept():
    numbered = "\n\n".join(f"{at:3}  {line}" for at, line in enumerate(PLEA, start=1))
    steps = ["1 Open the valve at the foot of the tank", "2 Wait until it is empty", "3 Close it"]

    assert [block.text for block in read("a.txt", numbered.encode()).blocks] == [" ".join(PLEA)]
    assert [block.text for block in read("a.txt", "\n".join(steps).encode()).blocks] == steps


def test_letters_set_at_a_fixed_step_gain_no_spaces():
    def page(canvas):
        for at, letter in enumerate("Filing limits"):
            for offset in (0, 0.3) if letter != " " else ():
                canvas.drawString(60 + 7 * at + offset, 700, letter)

    assert texts(drawn(page)) == ["Filing limits"]
