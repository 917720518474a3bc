"""Scans, images, and the boxes of a quote on its page."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image, ImageOps
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read, survey
from evigraph.extraction.readers.pdf.scans import is_gibberish
from evigraph.extraction.readers.scan_readers import ScanReaders
from evigraph.providers.cache import ModelCache, Owner
from evigraph.providers.local.ocr import find_ocr, rapid, tesseract

LINES = ["The harbour wall was built in 1904 by a firm", "that no longer trades anywhere today."]
SENTENCE = " ".join(LINES)
SIZE = (260, 130)


def pdf(*pages, **options):
    file = io.BytesIO()
    canvas = Canvas(file, SIZE, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def typed(canvas):
    canvas.setFont("Helvetica", 10)
    for number, line in enumerate(LINES):
        canvas.drawString(30, 90 - 13 * number, line)


def picture_of(content):
    return pypdfium2.PdfDocument(content)[0].render(3, grayscale=True).to_pil()


def scanned(canvas):
    canvas.drawImage(ImageReader(picture_of(pdf(typed))), 0, 0, *SIZE)


def stamped(canvas):
    scanned(canvas)
    canvas.drawString(30, 15, "Exhibit 0042")


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def texts(reading):
    return [block.text for block in reading.blocks]


def assert_boxes_hold_the_ink(reading, picture):
    [boxes] = reading.locate({1: [[SENTENCE]]})[1]
    left, top, right, bottom = zip(*boxes, strict=True)
    ink = ImageOps.invert(picture).point(lambda shade: shade > 128 and 255).getbbox()
    expected = [edge / length for edge, length in zip(ink, picture.size * 2, strict=True)]
    assert len(boxes) == len(LINES)
    assert [min(left), min(top), max(right), max(bottom)] == pytest.approx(expected, abs=0.05)


@pytest.fixture
def scan_readers(settings, tmp_path):
    return ScanReaders(find_ocr(settings, ModelCache(tmp_path, Owner("w", "d", "v"))))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_lie_on_the_page_as_it_is_shown_cropped_and_rotated(rotation):
    document, file = pypdfium2.PdfDocument(pdf(typed)), io.BytesIO()
    document[0].set_cropbox(20, 40, 250, 120)
    document[0].set_rotation(rotation)
    document.save(file)

    assert_boxes_hold_the_ink(read("a.pdf", file.getvalue()), picture_of(file.getvalue()))


def test_a_text_that_stands_twice_on_a_page_gets_each_place_in_turn():
    def page(canvas):
        for y, line in ((100, "In 2012 we paid."), (70, "12"), (40, "12")):
            canvas.drawString(30, y, line)

    first, second = read("a.pdf", pdf(page)).locate({1: [["12"], ["12"]]})[1]

    assert (first[0][3], second[0][3]) == pytest.approx((60 / 130, 90 / 130), abs=0.04)


def test_only_the_scanned_page_is_model_read_and_its_stamp_is_read_once(scan_readers):
    content = pdf(typed, stamped)

    reading = read("a.pdf", content, scan_readers=scan_readers)

    assert sorted((block.page, block.text, block.model_read) for block in reading.blocks) == [
        (1, SENTENCE, False),
        (2, "Exhibit 0042", True),
        (2, SENTENCE, True),
    ]
    assert (survey("a.pdf", content).pages, survey("a.pdf", content).scans) == (2, (2,))


@pytest.mark.parametrize("engine", [tesseract, rapid], ids=["tesseract", "rapidocr"])
def test_a_picture_is_read_however_it_lay_and_its_boxes_stay_on_the_ink(scan_readers, engine):
    if not engine.is_installed():
        pytest.skip("this engine is not installed")
    picture = picture_of(pdf(typed)).rotate(182, Image.Resampling.BICUBIC, expand=True, fillcolor=255)

    reading = read(
        "a.png", saved(picture), scan_readers=ScanReaders(replace(scan_readers.ocr, engines=(engine,)))
    )

    assert texts(reading) == [SENTENCE]
    assert_boxes_hold_the_ink(reading, picture)


def test_the_extra_reads_a_scan_without_tesseract_and_no_page_is_read_twice(settings, tmp_path, monkeypatch):
    chosen = settings.model_copy(update={"ocr": "rapidocr"})
    scan_readers = ScanReaders(find_ocr(chosen, ModelCache(tmp_path, Owner("w", "d", "v"))))

    assert texts(read("a.pdf", pdf(scanned), scan_readers=scan_readers)) == [SENTENCE]

    monkeypatch.delattr("evigraph.providers.local.ocr.rapid.read")
    assert texts(read("copy.pdf", pdf(scanned), scan_readers=scan_readers)) == [SENTENCE]


def test_a_font_that_gives_gibberish_is_read_from_its_picture(scan_readers):
    # The page shows the right letters, and its map gives each as a private character.
    shifted = b"1 beginbfrange <20> <7e> <e020> endbfrange"
    text = b"BT /F 10 Tf 13 TL 30 90 Td (%s) Tj (%s) ' ET" % tuple(line.encode() for line in LINES)
    content = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 260 130]/Contents 4 0 R/Resources<</Font<</F
<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 5 0 R>> >> >> >> endobj
4 0 obj <</Length %d>> stream\n%s\nendstream endobj
5 0 obj <</Length %d>> stream\n%s\nendstream endobj
trailer <</Root 1 0 R>>""" % (len(text), text, len(shifted), shifted)

    assert texts(read("a.pdf", content, scan_readers=scan_readers)) == [SENTENCE]
    with pytest.raises(UnreadableError, match=r"Page 1: .*gibberish.*evigraph\[ocr\]"):
        read("a.pdf", content)


def test_shifted_letters_are_gibberish_and_other_languages_and_figures_are_not():
    assert is_gibberish("".join(chr(ord(letter) - 29) for letter in SENTENCE * 3 if letter.isalpha()))
    for text in (
        SENTENCE,
        "Přístavní zeď postavila firma, která už dnes neexistuje.",
        "$(1,200) 12% 2023",
        "港の壁は古い。",
    ):
        assert not is_gibberish(text.replace(" ", "") * 6)


def test_without_ocr_each_scanned_page_is_named_with_the_fix():
    [warning] = read("a.pdf", pdf(scanned, scanned, typed, stamped)).warnings

    assert warning.startswith("Pages 1-2, 4:")
    assert "evigraph[ocr]" in warning


def test_a_large_figure_with_its_caption_is_no_scan():
    def figure(canvas):
        scanned(canvas)
        canvas.drawString(30, 15, "Figure 3: The wall")

    found = survey("a.pdf", pdf(figure))

    assert (found.scans, found.illustrated) == ((), (1,))


def test_a_file_that_only_forbids_copying_opens_despite_another_files_password():
    content = pdf(typed, encrypt=StandardEncryption("", "owner", canCopy=0))

    assert texts(read("a.pdf", content, "open sesame")) == [SENTENCE]


def test_each_frame_of_a_tiff_is_a_page_and_too_many_pixels_are_refused(monkeypatch):
    frame = Image.new("1", (200, 100), 1)
    fax = saved(frame, "TIFF", save_all=True, append_images=[frame, frame])

    assert survey("fax.TIF", fax).scans == (1, 2, 3)
    monkeypatch.setattr("evigraph.extraction.readers.image.MOST_PIXELS", 100)
    with pytest.raises(UnreadableError, match="pixels"):
        read("fax.tif", fax)
