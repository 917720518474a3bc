"""A model fills a matrix's rows. The company is fictional."""

CONTRACT = (
    "# Boat hire\n\nTarn Boats Ltd hires out boats. The fee is €400 a month.\n\n"
    "Either party may end the hire on 60 days' notice.\n"
)
QUESTIONS = [
    "What is the fee?",
    "May a party end it early?",
    "Who insures the boats?",
    "What is the deposit?",
]


def test_it_reads_a_document_once_for_all_questions_and_cannot_make_an_answer_up(
    open_workspace, stand_in, write
):
    graph = open_workspace(extractor=None, **stand_in.settings)
    graph.ingest(write("hire.md", CONTRACT), yes=True)
    stand_in.calls.clear()

    def script(call):
        fee, notice = [call.id_of("The fee")], [call.id_of("60 days")]
        answers = [(fee, "€450 a month"), (notice, "Yes, on 60 days' notice"), ([], None), ([99], "€900")]
        items = [{"number": n, "cites": cites, "answer": said} for n, (cites, said) in enumerate(answers, 1)]
        return call.reply({"items": items})

    stand_in.script = script
    matrix = graph.matrix(QUESTIONS)

    fee, notice, insurer, deposit = matrix.cells
    assert "€400 a month" in fee.answer and "450" not in fee.answer
    assert (notice.answer, notice.value, notice.method) == ("Yes, on 60 days' notice", True, "gemini")
    assert (insurer.answer, deposit.answer) == (None, None)
    assert graph.matrix(QUESTIONS) == matrix
    assert len(stand_in.calls) == 1

    stand_in.script = lambda call: stand_in.error(400, "INVALID_ARGUMENT")
    fallen_back = graph.matrix(["How much notice ends the hire?"])
    assert (fallen_back.cells[0].value, fallen_back.cells[0].method) == (60, "local")
    assert "hire.md was read without the model" in fallen_back.warnings[0]
