"""Families of versions, on model-written documents of a fictional firm."""

import datetime
import json

import pytest

from evigraph.api import NotFoundError, UsageError

LEAVE = """# {title}

{opening}

## Holiday

Staff are entitled to {days} days of paid holiday a year. Holiday must be booked with a manager first.
Days that are not taken may be carried into the next year.

## Sickness

Staff must ring their manager on the first morning of an illness. A doctor's note is required after a week.
"""
MINUTES = """# Committee meeting, {day} 2025

The chair opened the meeting and the minutes of the last one were approved. The treasurer reported on the
accounts.
The committee discussed the summer fair and agreed to hire {tents} tents. The meeting closed with thanks to
the host.
"""


def leave(days, year=None, title="Leave policy"):
    return LEAVE.format(title=title, days=days, opening=f"Effective: 1 January {year}" if year else "")


def links(graph):
    query = (
        "MATCH (a:Document {workspace: $workspace})-[:SUPERSEDES]->(b) RETURN b.name AS old, a.name AS new"
    )
    return {(row["old"], row["new"]) for row in graph.query(query)}


@pytest.fixture
def family(graph, write):
    graph.ingest(write("2023/leave.md", leave(25, 2023)), write("leave-v2.md", leave(28, 2025)))
    return graph


def test_a_family_is_the_same_in_any_order_and_closes_up_when_one_goes(open_workspace, write):
    files = [
        write(f"leave-{year}.md", leave(days, year)) for days, year in ((20, 2022), (25, 2023), (28, 2025))
    ]
    together, singly = open_workspace(), open_workspace()

    together.ingest(*files)
    for number in (2, 0, 1):
        singly.ingest(files[number])

    assert (
        links(together)
        == links(singly)
        == {("leave-2022.md", "leave-2023.md"), ("leave-2023.md", "leave-2025.md")}
    )
    singly.remove(files[1])
    assert links(singly) == {("leave-2022.md", "leave-2025.md")}


def test_minutes_of_two_days_and_one_policy_for_two_offices_are_siblings(graph, write):
    graph.ingest(
        write("2025-03-04.md", MINUTES.format(day="4 March", tents=3)),
        write("2025-04-01.md", MINUTES.format(day="1 April", tents=5)),
        write("leave-oslo.md", leave(25, 2023, "Leave policy: Oslo")),
        write("leave-lisbon.md", leave(22, 2024, "Leave policy: Lisbon")),
    )

    assert links(graph) == set()
    assert graph.contradictions().items == []


def test_an_answer_is_from_the_current_version_and_notes_the_older(family):
    answer = family.ask("How many days of holiday do I get?")

    assert "28" in answer.answer and answer.citations[0].document == "leave-v2.md"
    assert "An older version said" in answer.text and "25 days" in answer.text
    assert [each.is_change for each in family.contradictions().items] == [True]


def test_the_past_is_answered_searched_and_checked_from_the_older(family):
    then, claim = datetime.date(2024, 6, 1), "Staff are entitled to 25 days of paid holiday a year."

    assert "25" in family.ask("How many days of holiday do I get?", as_of=then).answer
    assert "25" in family.ask("How many days of holiday did staff get in 2023?").answer
    assert {hit.document for hit in family.search("holiday", as_of=then)} == {"leave.md"}
    assert family.check(claim, as_of=then).verdict == "agrees"
    assert family.check(claim).is_out_of_date


def test_search_ranks_the_older_lower_and_labels_it(family):
    first, *rest = [hit for hit in family.search("days of paid holiday") if "entitled" in hit.text]

    assert (first.document, first.superseded_by) == ("leave-v2.md", [])
    assert [(hit.document, hit.superseded_by) for hit in rest] == [("leave.md", ["leave-v2.md"])]


def test_a_persons_correction_lasts_through_a_rebuild_and_a_move_and_can_be_undone(family, tmp_path):
    family.supersede("leave-v2.md", "leave.md")
    family.rebuild()
    (tmp_path / "leave-v2.md").rename(tmp_path / "leave-v3.md")
    family.ingest(tmp_path)

    assert [(each.document, each.is_current, each.method) for each in family.versions("leave-v3.md")] == [
        ("leave.md", True, "person"),
        ("leave-v3.md", False, None),
    ]
    family.supersede("leave-v3.md", "leave.md", undo=True)
    assert links(family) == {("leave.md", "leave-v3.md")}
    with pytest.raises(NotFoundError, match="nothing to undo"):
        family.supersede("leave-v3.md", "leave.md", undo=True)


def test_two_that_are_said_to_be_no_versions_are_both_current(family, command):
    done = command(
        "documents", "separate", "leave.md", "leave-v2.md", "-w", family.settings.workspace, "--json"
    )

    assert [json.loads(line)["is_current"] for line in done.stdout.splitlines()] == [True]
    assert links(family) == set()
    with pytest.raises(UsageError, match="itself"):
        family.supersede("leave.md", "leave.md")
