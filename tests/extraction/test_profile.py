import datetime
import io

import openpyxl
import pytest

from evigraph.core.extraction import Kind
from evigraph.extraction.pipeline import extract
from evigraph.extraction.readers import read
from evigraph.providers.cache import ModelCache


def test_a_policy_is_cited_by_its_title_its_identifier_its_version_and_its_file_name(extracted):
    text = "---\nid: POL-7\nversion: 2.0\ndate: 2025-03-01\n---\n\n# Diving Policy\n\nDivers work in pairs."

    policy = extracted(text, "diving.md")

    assert (policy.title, policy.kind, policy.date) == (
        "Diving Policy",
        Kind.POLICY,
        datetime.date(2025, 3, 1),
    )
    assert {"Diving Policy", "POL-7", "Diving Policy version 2", "diving.md"} <= set(policy.cited_as)


def test_a_numbered_header_field_gives_the_identifier(extracted):
    proposal = extracted("HIP: 12\nTitle: Deeper moorings\nCreated: 07-Jul-2021\n\nBoats grew.", "hip.rst")

    assert "HIP 12" in proposal.cited_as
    assert proposal.date == datetime.date(2021, 7, 7)


def test_a_contract_is_dated_by_its_effective_date(extracted):
    contract = extracted(
        "# Supply Agreement\n\nThis Agreement was drafted on 2 May 2024 and binds the parties "
        'from 1 June 2024 (the "Effective Date").'
    )

    assert (contract.kind, contract.date) == (Kind.CONTRACT, datetime.date(2024, 6, 1))


def test_a_filing_is_named_for_its_filer_and_dated_by_the_end_of_its_period(extracted):
    filing = extracted(
        "FORM 10-Q\n\nFor the quarterly period ended June 30, 2024\n\nTarn Boats Inc.\n\n"
        "(Exact name of registrant as specified in its charter)",
        "q2.txt",
    )

    assert (filing.title, filing.kind) == ("Tarn Boats Inc. Form 10-Q, 2024-06-30", Kind.FILING)


def test_a_date_in_a_story_is_not_the_date_of_the_document(extracted):
    assert extracted("The yard opened on 3 May 1990.").date is None


def test_minutes_under_a_letterhead_are_named_and_dated_by_their_meeting(extracted):
    title = "Minutes of the board meeting held on 10 March 2026"

    minutes = extracted(f"Tarn Boats Ltd\n\n{title}\n\nThe board met.", "board.txt")

    assert (minutes.title, minutes.date) == (title, datetime.date(2026, 3, 10))


@pytest.mark.parametrize(
    "text",
    [
        "Credit note 7\n\nDelivery date: 9 May 2025\n\nCredit note date: 2 May 2025",
        "Tarn Boats\n\nDate of birth: 9 May 1980\n\nDate of issue: 02.05.25",
        "Invoice\n\nOrder date: 9 April 2025\n\nRef: 7 Due Date: 9 June 2025 Invoice date: 2 May 2025",
        "Tarn Boats\n\n|Statement date|Due date|\n|-|-|\n|2 May 2025|9 June 2025|",
    ],
)
def test_of_several_labelled_dates_the_documents_own_is_taken(extracted, text):
    assert extracted(text).date == datetime.date(2025, 5, 2)


def test_a_workbook_of_several_sheets_is_not_titled_by_the_first(settings):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for name in ("North Quay", "South Quay"):
        sheet = workbook.create_sheet(name)
        sheet.append(["Crane", "Tonnes"]), sheet.append(["Heron", 40])
    workbook.save(file)

    found = extract("cranes.xlsx", read("cranes.xlsx", file.getvalue()), settings, ModelCache(settings.home))

    assert found.title == "cranes.xlsx"
