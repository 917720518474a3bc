"""Questions as people type them, on a model-written handbook of a fictional firm."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from evigraph.api import UsageError

HANDBOOK = """# Staff handbook

## Equipment

You can claim a monitor, a keyboard or a chair as an expense. However, anything over £300 needs your manager's
approval.

## Notice

Employees must give two months of notice. Contractors must give two weeks of notice.

## Parental leave

Parents get twenty weeks of leave on full pay. We offer this because the first months with a child matter
most.

## Sick leave

Sick leave is paid for up to ten days a year.

## Leaving

When you leave, your mail account is closed and its messages are deleted after thirty days.
"""


@pytest.fixture(scope="module")
def handbook(open_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handbook")
    (folder / "handbook.md").write_text(HANDBOOK, encoding="utf-8")
    (folder / "study.md").write_text(
        "# Study leave\n\nStaff may take five days of study leave for exams.", "utf-8"
    )
    graph = open_workspace()
    graph.ingest(folder)
    return graph


def test_a_rule_is_given_with_its_exception_and_never_as_a_bare_yes(handbook):
    answer = handbook.ask("can i expense a monitor")

    assert "claim a monitor" in answer.text and "over £300" in answer.text
    assert answer.citations[0].section == "Equipment" and 0.3 <= answer.confidence <= 1


def test_a_what_if_gets_its_paragraph(handbook):
    assert "deleted after thirty days" in handbook.ask("what happens to my mail if I quit").text


def test_both_parts_of_a_question_are_answered(handbook):
    text = handbook.ask("How long is parental leave, and how much notice must contractors give?").text

    assert "twenty weeks" in text and "two weeks" in text


def test_without_an_answer_the_closest_passages_are_shown(handbook):
    answer = handbook.ask("Is there a pension scheme?")

    assert (answer.answer, answer.text, answer.citations) == (None, "I didn't find that.", [])
    assert answer.closest and answer.confidence < 0.3


def test_a_broad_question_gets_an_outline_from_several_documents(handbook):
    answer = handbook.ask("summarise the leave policies")

    assert {"Parental leave", "Sick leave", "Study leave"} <= {each.section for each in answer.citations}


@pytest.mark.parametrize(
    ("earlier", "question", "expected"),
    [
        ("How much notice must employees give?", "and contractors?", "two weeks"),
        ("How long is parental leave?", "why?", "first months with a child"),
        ("How long is parental leave?", "Is it paid?", "full pay"),
        ("How long is parental leave?", "Can I expense a chair?", "a chair as an expense"),
    ],
)
def test_a_follow_up_leans_on_the_last_turn_and_a_new_subject_does_not(handbook, earlier, question, expected):
    history = [{"question": earlier, "answer": handbook.ask(earlier).answer}]

    answer = handbook.ask(question, history=history)

    assert expected in answer.text and answer.question == question


@pytest.mark.parametrize("history", ["why", [{"answer": "yes"}], [7]])
def test_a_malformed_history_is_refused(handbook, history):
    with pytest.raises(UsageError, match="history"):
        handbook.ask("Why?", history=history)


def test_a_batch_line_takes_a_history(handbook, command, write):
    line = {
        "question": "why?",
        "history": [{"question": "How long is parental leave?", "answer": "twenty weeks"}],
    }

    done = command(
        "ask", "-w", handbook.settings.workspace, "--batch", write("asked.jsonl", json.dumps(line))
    )

    assert "first months" in json.loads(done.stdout)["text"]


def test_chat_remembers_the_turns(handbook, monkeypatch):
    monkeypatch.setenv("EVIGRAPH_HOME", str(handbook.settings.home))
    command = [Path(sys.executable).with_name("evigraph"), "chat", "-w", handbook.settings.workspace]

    done = subprocess.run(
        command, input="How long is sick leave?\n\nIs it paid?\n", capture_output=True, text=True, check=True
    )

    assert "Parents" not in done.stdout and done.stdout.count("[1] handbook.md") == 2


def test_a_later_event_unsettles_an_earlier_state(graph, write):
    graph.ingest(
        write("old.md", "Date: 2 May 2021\n\nTarn Boats Ltd owns the Holm boatyard."),
        write("new.md", "Date: 9 June 2024\n\nTarn Boats Ltd sold the Holm boatyard to Brae Marine Ltd."),
    )

    assert "sold" in graph.ask("Does Tarn Boats own the Holm boatyard?").answer
