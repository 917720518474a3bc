"""Gemini reads scans and charts, and what it read stays marked down to the citation."""

import base64
import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from evigraph.api import ConsentError

TYPED = "Project Tern has a budget of $4 million."
SCANNED = "Project Auk has a budget of $7 million."
CHART = "| Project | Budget |\n|--|--|\n| Project Skua | about $2 million |"
CITATIONS = (
    "MATCH (c:Citation {workspace: $workspace}) "
    "RETURN c.quote AS quote, c.page AS page, c.model_read AS model_read, c.boxes AS boxes"
)


@pytest.fixture
def report(tmp_path):
    """A page of text with a figure, a scan, and a page of text alone."""
    canvas = Canvas(str(tmp_path / "report.pdf"), (300, 200))
    canvas.drawString(30, 150, TYPED)
    canvas.drawString(30, 50, "Figure 1")
    canvas.showPage()
    canvas.drawImage(ImageReader(Image.new("L", (10, 10), 200)), 0, 0, 300, 200)
    canvas.showPage()
    canvas.drawString(30, 150, "That is all.")
    canvas.save()
    return tmp_path / "report.pdf"


def seeing(call):
    if call.purpose != "page":
        return None
    return call.reply({"text": SCANNED, "charts": [] if call.data["transcribe"] else [CHART]})


def test_scans_and_charts_are_sent_once_after_consent_and_cited_as_model_read(open_keyed, stand_in, report):
    graph, stand_in.script = open_keyed(ocr="off"), seeing
    with pytest.raises(ConsentError, match="pictures of pages"):
        graph.ingest(report)
    assert stand_in.calls == []

    [outcome] = graph.ingest(report, yes=True)
    graph.ingest(report, force=True)

    cited = {row.pop("quote"): row for row in graph.query(CITATIONS)}
    assert outcome.warnings == ()
    assert cited[SCANNED] == {"page": 2, "model_read": True, "boxes": [0, 0, 1, 1]}
    assert cited["Project: Project Skua; Budget: about $2 million"]["model_read"]
    assert not cited[TYPED]["model_read"]
    assert cited[TYPED]["boxes"] == pytest.approx(
        [0.1, 0.2, (30 + stringWidth(TYPED, "Helvetica", 12)) / 300, 0.26], abs=0.02
    )
    pictures = [call.body["contents"][0]["parts"][-1]["inlineData"] for call in stand_in.calls_to("page")]
    assert [Image.open(io.BytesIO(base64.urlsafe_b64decode(each["data"]))).format for each in pictures] == [
        "JPEG"
    ] * 2
    stand_in.script = lambda call: None
    [quote] = graph.ask("What is the budget of Project Auk?").citations
    assert (quote.model_read, quote.boxes) == (True, ((0, 0, 1, 1),))


def test_a_page_that_gemini_fails_on_is_named_and_tried_again(open_keyed, stand_in, report):
    graph = open_keyed(ocr="off", gemini_model="gemini-3.5-flash")
    stand_in.script = lambda call: call.reply("", "SAFETY") if call.purpose == "page" else None

    [first] = graph.ingest(report, yes=True)
    stand_in.script = seeing
    [second] = graph.ingest(report)

    assert "Pages 1-2: Gemini did not read the picture" in " ".join(first.warnings)
    assert (second.status, second.warnings) == ("updated", ())
