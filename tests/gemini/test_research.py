"""Research with Gemini, against the stand-in."""

import json

import pytest

MINUTES = "board-minutes-2025-07.pdf"
BUDGET = "Project Kestrel has a budget of €5.1M."


class Files:
    def __init__(self, address):
        self.address, self.uploads, self.expired = address, 0, set()

    def __call__(self, request):
        if request.path == "/upload/v1beta/files":
            return 200, b"", {"x-goog-upload-url": f"{self.address}/bytes"}
        assert request.content.startswith(b"%PDF")
        self.uploads += 1
        file = {
            "name": f"files/{self.uploads}",
            "uri": f"{self.address}/files/{self.uploads}",
            "state": "ACTIVE",
        }
        return 200, {"file": file}, {"x-goog-upload-status": "final"}


def file_of(call):
    return next((part["fileData"] for part in call.body["contents"][0]["parts"] if "fileData" in part), None)


def finding(claim, quote, **more):
    fields = {"page": 1, "element": None, "data": [], "reasoning": "It is stated.", "tier": "CONFIRMED"}
    return fields | {"claim": claim, "quote": quote} | more


def analyst(call):
    if call.purpose == "map":
        summary = [{"text": "Project Kestrel has a budget.", "quote": BUDGET}]
        return call.reply({"summary": summary, "methodology": [], "figure_count": 1})
    if call.purpose == "evidence":
        findings = [
            finding("The budget of Project Kestrel is €5.1M.", "project kestrel has a  budget of €5.1M"),
            finding("The board has resigned.", "The whole board resigned today."),
            finding(
                "Output rose to 70 units.",
                None,
                element="Figure 1",
                data=[{"label": "Output", "value": "70"}],
            ),
            finding("Output fell.", None, element="Figure 9", page=99),
        ]
        return call.reply({"findings": findings})
    cites = [each["id"] for each in call.data["quotes"] if each["text"] == BUDGET]
    summary = [{"text": text, "cites": cites} for text in (BUDGET, "Project Kestrel will cost €9M.")]
    nothing = dict.fromkeys(["themes", "implications", "open_questions", "recommendations"], ())
    return call.reply(
        nothing | {"summary": summary, "critique": [{"text": "Nothing justifies it.", "cites": cites}]}
    )


@pytest.fixture
def files(stand_in, company_with_key, monkeypatch):
    monkeypatch.setattr(stand_in, "other_routes", Files(stand_in.settings["gemini_base_url"]))
    (company_with_key.settings.home / "uploads.sqlite").unlink(missing_ok=True)
    stand_in.script = analyst
    yield stand_in.other_routes
    for each in company_with_key.researches():
        company_with_key.delete_research(each.id)


def test_a_pdf_is_uploaded_once_and_only_what_code_can_place_is_kept(company_with_key, stand_in, files):
    report = company_with_key.research("What does Kestrel cost?", MINUTES, scope="deep").report

    settings = [
        (call.purpose, call.model, call.body["generationConfig"].get("mediaResolution"))
        for call in stand_in.calls
    ]
    assert settings == [
        ("map", "gemini-3.8-flash", "MEDIA_RESOLUTION_LOW"),
        *[("evidence", "gemini-3.8-flash", "MEDIA_RESOLUTION_HIGH")] * 2,
        ("synthesis", "gemini-4-hydrogen", None),
    ]
    assert files.uploads == 1
    assert "HIGH" in json.dumps(stand_in.calls[-1].body["generationConfig"]["thinkingConfig"])
    stated, charted = report.findings[:2]
    assert (report.citations[stated.citations[0] - 1].quote, bool(stated.id)) == (BUDGET, True)
    picture = report.citations[charted.citations[0] - 1]
    assert (picture.page, picture.element, picture.model_read, charted.tier) == (
        1,
        "Figure 1",
        True,
        "STRONG_INDICATOR",
    )
    assert [each.text for each in report.summary] == [BUDGET]
    assert report.critique[0].text == "Nothing justifies it."
    assert "resigned" not in str(report) and "€9M" not in str(report)

    assert company_with_key.research("What does Kestrel cost?", MINUTES, scope="deep").is_cached
    assert len(stand_in.calls) == 4


def test_a_file_that_google_has_deleted_is_uploaded_again(company_with_key, stand_in, files):
    gone = {"error": {"code": 403, "status": "PERMISSION_DENIED", "message": "The File 1 may not exist."}}
    stand_in.script = lambda call: (403, gone) if "/files/1" in str(file_of(call)) else analyst(call)

    report = company_with_key.research("What is the budget?", MINUTES, scope="quick").report

    assert (files.uploads, report.summary[0].text) == (2, BUDGET)


def test_a_pdf_beyond_the_limits_goes_as_text_and_a_failed_document_sinks_nothing(
    company_with_key, stand_in, files, monkeypatch
):
    monkeypatch.setattr("evigraph.research.documents.model.reading.MOST_PAGES", 0)
    refusal = stand_in.error(400, "INVALID_ARGUMENT")
    is_charter = lambda call: call.purpose == "evidence" and "Fairwater" in call.parts[0]  # noqa: E731
    stand_in.script = lambda call: refusal if is_charter(call) else analyst(call)

    def research():
        return company_with_key.research("Budgets?", MINUTES, "kestrel-charter.docx", scope="quick")

    report = research().report

    assert files.uploads == 0
    assert any("kestrel-charter.docx is from the graph" in note for note in report.notes)
    assert {each.document for each in report.citations} >= {MINUTES, "kestrel-charter.docx"}
    stand_in.calls.clear()
    assert not research().is_cached
    assert list(map(is_charter, stand_in.calls)) == [True]


def test_a_report_to_which_the_model_gave_nothing_does_not_credit_it(company_with_key, stand_in, files):
    stand_in.script = lambda call: stand_in.error(400, "INVALID_ARGUMENT")

    report = company_with_key.research("Deadlines?", MINUTES, scope="quick").report

    assert report.method == "local"
    assert report.findings
    assert any("The synthesis is code's" in note for note in report.notes)
