"""`ask` gives a short answer only to the question that was put."""

import pytest

UPDATE = """# Update
Date: 4 March 2026

Tidewell Marine Ltd is headquartered in Bristol, England. Gross profit in 2025 was £8.2 million.

Project Anchor will refit the dry dock. Nadia Karim leads Project Anchor.
The budget for Project Anchor is £750,000.

Project Beacon will replace the cranes. The sponsor is Owen Pryce. Project Beacon began on 5 January 2026.

Probation lasts six months. Rita Moss is the Head of Legal at Tidewell Marine. Takings were £40,000.

Liftco Ltd is based in Bremen, Germany. Jan Roos works at Liftco Ltd.
"""
HANDBOOK = """# Handbook
Date: 2 June 2026

Tidewell Marine Ltd is headquartered in Plymouth. Probation lasts three months. Takings were £55,000.

Rita Moss left Tidewell Marine in May 2026.

Paul Dunn retired in March 2026. Paul Dunn was the Head of Safety.
"""
VESSELS = """Vessel,Spent (£000),Status
Sea Otter,50,In dock
Grey Heron,1200,At sea
"""
HIRE = """Crane Hire Agreement

This Crane Hire Agreement is made on 1 February 2026 between Tidewell Marine Ltd (the "Hirer")
and Liftco Ltd (the "Owner").

Either party may terminate this Agreement on 45 days' written notice.

This Agreement is governed by the laws of Scotland.
"""


@pytest.fixture(scope="module")
def shipyard(open_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipyard")
    files = {"update.md": UPDATE, "handbook.md": HANDBOOK, "vessels.csv": VESSELS, "hire.txt": HIRE}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph = open_workspace(extractor="local")
    graph.ingest(folder)
    return graph


@pytest.mark.parametrize(
    "question",
    [
        "How much has Project Anchor spent?",
        "What was Tidewell Marine's net profit in 2025?",
        "Who is the sponsor of Project Anchor?",
        "Who is the architect of Project Anchor?",
        "When is Project Beacon due?",
        "Who is the Head of Safety?",
    ],
)
def test_the_answer_to_a_neighbouring_question_is_not_given_in_short(shipyard, needs_reader, question):
    answer = shipyard.ask(question)

    assert answer.answer is None or answer.answer == answer.citations[0].quote


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is the sponsor of Project Beacon?", "Owen Pryce"),
        ("When did Project Beacon start?", "5 January 2026"),
        ("Who was the Head of Safety?", "Paul Dunn"),
    ],
)
def test_the_neighbouring_question_itself_is_answered(shipyard, needs_reader, question, expected):
    assert shipyard.ask(question).answer == expected


def test_a_cell_is_read_from_the_named_row_with_the_scale_of_its_column(shipyard):
    answer = shipyard.ask("How much has Sea Otter spent?")

    assert answer.answer == "£50,000"
    assert "Sea Otter" in answer.citations[0].quote
    assert shipyard.ask("What is the status of Grey Heron?").answer == "At sea"


def test_someone_who_has_since_left_holds_no_post(shipyard):
    answer = shipyard.ask("Who is the Head of Legal?")

    assert answer.answer == "Rita Moss left Tidewell Marine in May 2026."


def test_two_documents_with_different_figures_are_both_given(shipyard, needs_reader):
    answer = shipyard.ask("How long is probation?")

    assert "six months" in answer.text and "three months" in answer.text


def test_past_figures_without_a_period_are_no_rivals(shipyard, needs_reader):
    assert " or " not in shipyard.ask("How much were takings?").answer


def test_two_headquarters_are_a_disagreement_but_a_town_and_its_country_are_not(shipyard):
    answer = shipyard.ask("Where is Tidewell Marine headquartered?")

    assert answer.answer == "Bristol or Plymouth"
    assert "disagree" in answer.text
    assert shipyard.ask("Where is Liftco based?").answer == "Bremen"


def test_a_contract_is_asked_for_its_notice_by_the_name_of_a_party(shipyard):
    assert shipyard.ask("What is the notice period of the Liftco agreement?").answer == "45 days"


def test_a_count_that_may_leave_some_out_says_so_in_short(shipyard):
    assert shipyard.ask("How many people work at Liftco?").answer == "at least 1"
