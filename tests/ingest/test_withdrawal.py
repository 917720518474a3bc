"""Text that leaves a document leaves the saved research, the inbox and the activity too."""

import json

import pytest

from evigraph.research.saved.files import file_of
from evigraph.research.saved.sharing import shared_page

SECRET = "Vexmoor Quince earns €9,317 a month."
PAY = f"# Pay\n\nDate: 3 March 2025\n\nThe budget for Project Heron is €4.2 million.\n\n{SECRET}"
PLAN = "# Plan\n\nDate: 4 April 2025\n\nIda Voss works at Skarven Robotics AS."
PLAN += " The budget for Project Tern is €7 million."


@pytest.fixture
def followed(graph, write, tmp_path):
    """Two documents, with a shared report, a digest, an alert and searches that quote both."""
    graph.ingest(write("e/start.txt", "The ferry leaves at noon.").parent)
    graph.subscribe(events=["document_added"])
    write("e/pay.md", PAY)
    write("e/plan.md", PLAN)
    graph.sync()
    graph.search("Vexmoor Quince", mode="keyword")
    graph.search("Vexmoor", mode="keyword", documents=["plan.md"])
    graph.search("Skarven", mode="keyword")
    graph.run_alerts()
    graph.send_digest(graph.digest())
    research = graph.research("Summarise the money", "pay.md", "plan.md", scope="comprehensive")
    return research.id, graph.share_research(research.id).slug


@pytest.mark.parametrize("how", ["removed", "redacted", "renamed and removed"])
def test_gone_text_goes_from_everywhere_and_the_rest_stays(graph, followed, write, tmp_path, texts_kept, how):
    id, slug = followed
    assert "vexmoor" in shared_page(graph._graph, graph.settings, slug).lower()
    assert "Vexmoor" in str(graph.alerts().items) and "Vexmoor" in str(graph.activity())

    if how == "redacted":
        write("e/pay.md", PAY.replace(SECRET, ""))
        graph.sync()
    elif how == "removed":
        graph.remove("pay.md")
    else:
        (tmp_path / "e/pay.md").rename(tmp_path / "e/old.md")
        graph.sync()
        assert "Vexmoor" in graph.render_research(id) and "withdrawn" not in graph.render_research(id)
        graph.remove("old.md")

    page, inbox = shared_page(graph._graph, graph.settings, slug), str(graph.alerts().items)
    everything = (texts_kept(graph) + page).lower()
    assert "vexmoor" not in everything and "9,317" not in everything
    assert "pay.md was withdrawn" in page and "€7 million" in page
    assert ("€4.2 million" in page) == ("Project Heron" in inbox) == (how == "redacted")
    assert "Ida Voss" in inbox and "text='Skarven'" in inbox and "text='Plan'" in inbox
    assert [each.text for each in graph.activity().queries] == ["Skarven"]


def test_a_report_outlasts_a_copy_and_a_successor_and_is_made_anew_once_it_has_lost_something(graph, write):
    pay = write("pay.md", PAY)
    graph.ingest(pay)
    whole = graph.research("Summarise", "pay.md", scope="quick")

    graph.ingest(write("copy.md", PAY), write("new.md", "# New pay\n\nThis document supersedes pay.md."))
    graph.remove(pay)
    assert graph.saved_research(whole.id).report.findings == whole.report.findings

    graph.remove("copy.md", "new.md")
    graph.ingest(pay)
    assert graph.saved_research(whole.id).report.findings == []
    assert graph.research("Summarise", "pay.md", scope="quick").report.findings == whole.report.findings


def test_a_report_does_not_show_a_source_that_went_without_its_being_told(graph, write):
    graph.ingest(write("pay.md", PAY), write("plan.md", PLAN))
    id = graph.research("Summarise", "pay.md", "plan.md").id
    file = file_of(graph.settings, id)
    as_an_earlier_release_left_it = file.read_bytes()

    graph.remove("pay.md")
    file.write_bytes(as_an_earlier_release_left_it)

    report = graph.render_research(id, "json")
    assert "Vexmoor" not in report and "€7 million" in report
    assert [each["is_withdrawn"] for each in json.loads(report)["sources"]] == [True, False]
