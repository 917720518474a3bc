"""Conflicts in the graph, on model-written notes."""

import json

import pytest


def disputes(graph):
    return [each.explanation for each in graph.contradictions().items]


def notes(count):
    texts = [
        "Project Alder has a budget of €2.4 million.",
        *["Project Alder has a budget of €3.1 million."] * count,
    ]
    return "\n".join(
        json.dumps({"id": f"n{n}", "text": f"Note {n}.\n\n{text}"}) for n, text in enumerate(texts)
    )


@pytest.mark.parametrize("count", [70, pytest.param(1000, marks=pytest.mark.long)])
def test_one_fact_is_one_conflict_and_its_links_grow_with_the_findings(graph, write, count):
    graph.ingest(write("notes.jsonl", notes(count)))

    [links] = graph.query("MATCH (:Finding {workspace: $workspace})-[r]->(:Finding) RETURN count(r) AS n")
    assert disputes(graph) == ["budget of Project Alder: €2.4 million against €3.1 million"]
    assert links["n"] <= 5 * count


def test_a_dismissed_conflict_leaves_answers_and_stays_dismissed_when_a_side_is_repeated(graph, write):
    graph.ingest(write("notes.jsonl", notes(1)))
    graph.review_cross_reference(graph.contradictions().items[0].id, "dismissed")

    graph.ingest(write("third.md", "The board has set the budget for Project Alder at €3.1 million."))

    answer = graph.ask("What is the budget for Project Alder?")
    assert (disputes(graph), answer.conflicts) == ([], [])
    assert "disagree" not in answer.text


def test_one_fact_in_other_words_with_another_figure_is_a_conflict(graph, write):
    graph.ingest(
        write("cover.md", "# Insurance\n\nThe premium for the Holm boatyard is £9,000 a year."),
        write("outgoings.md", "# Outgoings\n\nWe pay a premium of £11,500 a year for the Holm boatyard."),
    )

    [explanation] = disputes(graph)
    assert "£9,000" in explanation and "£11,500" in explanation


def test_a_row_after_its_number_is_a_finding(graph, write):
    graph.ingest(
        write("plan.csv", "#,Project,Budget (€)\n1,Alder,70000\n2,Birch,15000\n"),
        write("memo.txt", "The budget for Project Alder is €90,000."),
    )

    assert len(disputes(graph)) == 1


def test_other_sites_other_dates_and_page_numbers_are_no_conflict(open_workspace, write):
    graph = open_workspace(extractor="local")
    report = (
        "# Tarn Boats Ltd: quarterly report\n\nFor the quarter ended {}.\n\n| Section | Page |\n|---|---|\n"
        "| Accounts | {} |\n\n| | Balance |\n|---|---|\n| Bank loans | £{},000 |\n"
    )
    graph.ingest(
        write("q1.md", report.format("31 March 2025", 4, 120)),
        write("q2.md", report.format("30 June 2025", 6, 95)),
        write(
            "north.md",
            "# Parking\n\n## Glasgow\n\nOur office is in Glasgow.\n\nThe parking fee is £4 per day.",
        ),
        write(
            "south.md",
            "# Getting here\n\n## Bristol\n\nWe are based in Bristol.\n\nThe parking fee is £7 per day.",
        ),
    )

    assert disputes(graph) == []
