"""The matrix without a model. The companies are fictional."""

import datetime
import io
import json

import pytest
from openpyxl import load_workbook

from evigraph.api import NotFoundError, UsageError
from evigraph.research.matrix.values import value_of

LAW, CAP, PAYMENT = (
    "Which law applies?",
    "Is the supplier's liability limited?",
    "How long is there to pay an invoice?",
)
QUESTIONS = [LAW, CAP, PAYMENT]
CAPPED = "5. The Supplier's total liability shall not exceed the fees paid in the last year.\n\n"
HOSTILE = "=cmd<script>"


def contract(customer, law="Norway", cap=CAPPED):
    return (
        f"# {customer} Agreement\n\nThis Agreement is made on 1 January 2025 between Tarn Boats Ltd "
        f'(the "Supplier") and {customer} GmbH (the "Customer").\n\n'
        f"3. The Supplier shall deliver the boats to {customer}'s harbour.\n\n"
        f"4. The Customer shall pay each invoice within 30 days.\n\n{cap}"
        f"6. This Agreement is governed by the laws of {law}.\n"
    )


@pytest.fixture(scope="module")
def firm(open_workspace, tmp_path_factory):
    folder, graph = tmp_path_factory.mktemp("contracts"), open_workspace()
    texts = {
        "fell": contract("Fell"),
        "skua": contract("Skua", law="Sweden"),
        "tern": contract("Tern", cap=""),
    }
    for name, text in (texts | {HOSTILE: contract("Auk")}).items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    graph.ingest(folder)
    return graph


def said(matrix):
    return {(cell.document, cell.question): cell for cell in matrix.cells}


def test_each_cell_has_a_typed_answer_and_its_quote_and_the_odd_ones_are_marked(firm):
    cells = said(firm.matrix(QUESTIONS))

    law, cap, payment = (cells["fell.md", question] for question in QUESTIONS)
    assert (law.value, cap.value, payment.value, payment.unit) == ("Norway", True, 30, "days")
    assert "shall not exceed the fees" in cap.citations[0].quote
    assert (cells["tern.md", CAP].answer, cells["tern.md", CAP].citations) == (None, [])
    assert {place: cell.odd for place, cell in cells.items() if cell.odd} == {
        ("skua.md", LAW): "3 of 4 say: Norway",
        ("tern.md", CAP): "Found in 3 of 4",
    }


def test_the_files_have_typed_cells_with_quotes_beside_them_and_text_stays_text(firm, write):
    template = write("mine.toml", '[[column]]\nname = "Start"\nquestion = "When?"\nterm = "effective"\n')
    matrix = firm.matrix([PAYMENT], template=template)

    sheet = load_workbook(io.BytesIO(firm.export_matrix(matrix))).worksheets[0]
    name, start, quote, days, _ = sheet[2]
    assert (name.value, name.data_type) == (f"{HOSTILE}.md", "s")
    assert (start.value, days.value) == (datetime.datetime(2025, 1, 1), 30)
    assert "is made on 1 January 2025" in quote.value
    assert f"'{HOSTILE}.md,2025-01-01" in firm.export_matrix(matrix, "csv").decode()
    assert "<script" not in firm.export_matrix(matrix, "html").decode()


def test_the_command_prints_a_line_for_each_cell(firm, command):
    done = command(
        "matrix", "--question", LAW, "--document", "skua.md", "-w", firm.settings.workspace, "--json"
    )

    [cell] = map(json.loads, done.stdout.splitlines())
    assert (cell["document"], cell["question"], cell["answer"]) == ("skua.md", LAW, "Sweden")
    assert cell["citations"][0].keys() >= {"page", "quote"}


def test_a_saved_matrix_follows_its_documents_and_keeps_what_people_said(
    graph, write, texts_kept, monkeypatch
):
    def reported():
        return [(row["document"], row["answer"], row["review"]) for row in graph.report("matrix")]

    fell = write("in/fell.md", contract("Fell"))
    graph.ingest(fell)
    graph.save_matrix("Terms", [PAYMENT])
    graph.review_cell("terms", "fell.md", PAYMENT, answer="14 days")

    graph.ingest(write("in/fulmar.md", contract("Fulmar")))
    assert reported() == [("fell.md", "14 days", "corrected"), ("fulmar.md", "30 days", None)]

    graph.review_cell("Terms", "fulmar.md", PAYMENT)
    amendment = contract("Fulmar").partition("3.")[0].replace("Agreement", "Amendment") + (
        "In clause 4 of the Fulmar Agreement, “30 days” is replaced by “45 days”."
    )
    graph.ingest(write("in/fulmar-amendment.md", amendment))
    assert reported()[1:] == [("fulmar.md", "45 days", None)]

    graph.remove("fulmar-amendment.md")
    assert reported()[1:] == [("fulmar.md", "30 days", "confirmed")]
    assert "45 days" not in texts_kept(graph)

    graph.ingest(fell.rename(fell.with_name("moved.md")))
    graph.remove("fulmar.md")
    assert reported() == [("moved.md", "14 days", "corrected")]
    assert "Fulmar" not in texts_kept(graph)

    monkeypatch.setattr("evigraph.research.matrix.local.reply_locally", None)  # nothing is worked out again
    assert graph.review_cell("Terms", "moved.md", PAYMENT, undo=True).answer == "30 days"
    graph.delete_matrix("Terms")
    assert graph.query("MATCH (n:Cell|Matrix {workspace: $workspace}) RETURN n") == []


def test_with_no_time_a_run_fills_one_more_row_and_says_how_many_wait(firm):
    assert [firm.matrix(["Who delivers the boats?"], seconds=0).waiting for _ in range(2)] == [3, 2]


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("[[column]]\nquestoin = 'Who?'", "column.0.question"),
        ("[[column", "TOML"),
        ("title = 'Empty'", "Give a question"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause(firm, write, template, cause):
    with pytest.raises(UsageError, match=cause):
        firm.matrix(template=write("bad.toml", template))


def test_a_matrix_that_is_not_saved_is_not_found(firm):
    with pytest.raises(NotFoundError, match="Nothing"):
        firm.saved_matrix("Nothing")


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("thirty (30) days", (30, "duration", "days")),
        ("two years", (24, "duration", "months")),
        ("€1.5 million", (1_500_000, "amount", "EUR")),
        ("3 March 2025", ("2025-03-03", "date", None)),
        ("No, unless both agree", (False, "yes/no", None)),
        ("New York", ("New York", "name", None)),
        ("No party may assign it", None),
        ("the best on all three datasets", None),
    ],
)
def test_a_short_answer_is_typed(answer, typed):
    value = value_of(answer)

    assert (value and (value.value, value.type, value.unit)) == typed


def test_a_deadline_is_met_by_a_shorter_time_and_a_half_met_rule_is_not_called_met(graph, write):
    rules = "An operator shall report a breach within 72 hours.\n\nAn operator shall encrypt data at rest."
    policies = {
        "quick.md": "We report any breach within 48 hours.\n\nEncryption of data at rest is optional.",
        "slow.md": "We report any breach within five business days.\n\nWe encrypt all data at rest.",
    }
    graph.ingest(write("rules.md", rules), *(write(*each) for each in policies.items()))

    (quick, optional), (slow, encrypted) = graph.matrix(regulation="rules.md").rows

    assert (quick.answer, slow.answer, encrypted.answer) == ("Met", "Unmet", "Met")
    assert optional.value is not True


def test_a_sentence_on_another_project_is_no_answer(graph, write):
    graph.ingest(
        write("note.md", "# Project Kestrel\n\nThe work is late.\n\nProject Dipper has a budget of €350k.")
    )

    assert graph.matrix(["What is the budget of Project Kestrel?"]).cells[0].answer is None
