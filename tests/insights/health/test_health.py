"""Health in a real graph. The tests of the depot share one workspace, and each leaves it as it was."""

import datetime
import json

import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.insights.health import scores
from evigraph.providers.activity import ActivityLog

JULY = datetime.date(2025, 7, 20)
PROCESS = """# Depot Procedure

Author: Ida Voss

Date: 3 March 2025

The depot opens at six. Ida Voss reports to Karl Berg. Drivers must comply with ISO 9001.
"""
MEMO = "# Depot Memo\n\nDate: 4 April 2025\n\nFollow the Depot Procedure. The zebra crossing is closed."


def by_name(graph, on):
    return {each.document: each for each in graph.health(on=on)}


def test_every_example_is_scored_and_only_the_replaced_one_is_superseded(company):
    health = by_name(company, JULY)

    assert len(health) == len(company.documents())
    assert all(0 < each.quality <= 100 for each in health.values())
    assert [name for name, each in health.items() if "superseded" in each.signals] == [
        "travel-policy-2024.md"
    ]
    old = health["travel-policy-2024.md"]
    assert (old.staleness, old.action) == (100, "archive")
    assert "supersedes the Travel Policy 2024" in old.reasons[0].evidence[0].quote
    assert not health["travel-policy-2025.md"].is_stale


def test_only_the_older_side_of_a_contradiction_is_flagged_with_both_quotes(company):
    health = by_name(company, JULY)

    [reason] = [each for each in health["kestrel-charter.docx"].reasons if each.signal == "contradicted"]
    assert reason.evidence[0].document == "kestrel-charter.docx" != reason.evidence[1].document
    assert "contradicted" not in health["board-minutes-2025-07.pdf"].signals


def test_a_deadline_is_flagged_once_it_has_passed(company):
    later = company.document_health("kestrel-charter.docx", on=datetime.date(2026, 4, 1))

    [reason] = [each for each in later.reasons if each.signal == "passed_deadline"]
    assert "2026" in reason.evidence[0].quote
    assert "passed_deadline" not in company.document_health("kestrel-charter.docx", on=JULY).signals


def test_an_answer_flags_its_stale_sources_and_no_others(company, monkeypatch):
    question = "Who wrote the Travel Policy 2025?"
    monkeypatch.setattr(scores, "today", lambda: JULY)
    assert company.ask(question).stale == []

    monkeypatch.setattr(scores, "today", lambda: datetime.date(2026, 1, 1))
    [stale] = company.ask(question).stale

    assert (stale.document, stale.signals[0]) == ("travel-policy-2025.md", "overdue")


def test_the_command_gives_a_line_for_each_document(company, command):
    result = command("health", "--json", "--on", "2025-07-20", "-w", "company")

    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert len(rows) == len(company.documents())
    assert {"document": "travel-policy-2024.md", "staleness": 100, "action": "archive"}.items() <= rows[
        0
    ].items()
    assert rows[0]["signals"][0] == "superseded"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("depot")
    (folder / "depot.md").write_text(PROCESS, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def depot(open_workspace, folder):
    graph = open_workspace(workers=1)
    graph.ingest(folder)
    return graph


def test_the_reviewer_is_the_assigned_one_else_the_author_else_their_manager(depot, snapshot):
    before = snapshot(depot)
    assert depot.document_health("depot.md").reviewer.name == "Ida Voss"

    depot.mark_departed("Ida Voss", JULY)
    orphaned = depot.document_health("depot.md")
    assert (orphaned.reviewer.name, "author_departed" in orphaned.signals) == ("Karl Berg", True)
    assert "author_departed" not in depot.document_health("depot.md", on=datetime.date(2025, 7, 19)).signals
    assert depot.assign_reviewer("depot.md", "Zoë  Adler").reviewer.name == "Zoë Adler"
    assert depot.report("stale-documents")[0]["reviewer"] == "Zoë Adler"
    assert depot.assign_reviewer("depot.md", "ida voss").reviewer.name == "Karl Berg"

    depot.assign_reviewer("depot.md", None)
    depot.unmark_departed("Ida Voss")
    assert (depot.departures(), snapshot(depot)) == ([], before)


def test_a_wrong_decision_is_explained_and_changes_nothing(depot):
    with pytest.raises(UsageError, match="no kind gossip"):
        depot.decide_upkeep("depot.md", {"reviewer": "Karl Berg", "kind": "gossip"})
    with pytest.raises(UsageError, match="in the future"):
        depot.mark_reviewed("depot.md", datetime.date(2999, 1, 1))
    with pytest.raises(UsageError, match="printable"):
        depot.assign_reviewer("depot.md", " ")
    with pytest.raises(UsageError, match="not a person"):
        depot.mark_departed("ISO 9001")
    with pytest.raises(NotFoundError, match="not marked as departed"):
        depot.unmark_departed("Karl Berg")
    assert not depot.document_health("depot.md").reviewer.is_assigned


def test_use_is_counted_and_its_lack_is_flagged_once_others_are_in_demand(depot):
    log = ActivityLog(depot.settings.home, depot.settings.workspace)
    id = depot.document_health("depot.md").document_id
    next_month = scores.today() + datetime.timedelta(31)
    log.record("search", "vans", map(str, range(30)))
    assert "little_use" in depot.document_health(id, on=next_month).signals

    log.record("search", "depot", [id])
    used = depot.document_health(id, on=next_month)

    log.forget_all()
    assert (used.uses, "little_use" in used.signals) == (1, False)


def test_scores_follow_a_document_that_arrives_and_leaves_and_a_drop_is_an_event(depot, write):
    depot._graph.database.run(
        "CREATE (:AlertRule {id: $name, workspace: $name, name: 'all'})", name=depot.settings.workspace
    )
    alone = depot.document_health("depot.md")
    assert "ISO 9001" in alone.reasons[-1].explanation

    depot.ingest(write("memo.md", MEMO))
    cited = depot.document_health("depot.md")
    assert "missing_reference" not in depot.document_health("memo.md").signals
    depot.remove("memo.md")
    again = depot.document_health("depot.md")

    assert [each.quality for each in again.history[-3:]] == [alone.quality, cited.quality, alone.quality]
    assert cited.quality > alone.quality
    assert depot.document_health("depot.md").history == again.history
    events = depot.query(
        "MATCH (e:Event {workspace: $workspace, kind: 'quality_dropped'}) RETURN e.after AS q"
    )
    assert events == [{"q": alone.quality}]
    assert len(depot.query("MATCH (h:Health {workspace: $workspace}) RETURN h")) == 1


def test_decisions_and_history_outlast_a_move_a_new_version_and_a_rebuild(depot, folder):
    depot.mark_departed("Ida Voss", JULY)
    first = depot.decide_upkeep("depot.md", {"kind": "pricing", "reviewer": "Zoë Adler", "reviewed": JULY})

    moved = (folder / "depot.md").rename(folder / "moved.md")
    depot.sync()
    moved.write_text(PROCESS + "\nTODO: add the winter hours.\n", encoding="utf-8")
    depot.sync()
    depot.rebuild()

    last = depot.document_health("moved.md")
    assert (last.kind, last.reviewer.name, last.reviewed) == ("pricing", "Zoë Adler", JULY)
    assert [gap.quote for gap in last.gaps] == ["TODO: add the winter hours."]
    assert last.history[: len(first.history)] == first.history
    assert last.quality < first.quality
    assert [each.name for each in depot.departures()] == ["Ida Voss"]
    assert depot.search("depot", kind="pricing", mode="keyword")
    assert depot.unmark_reviewed("moved.md").reviewed is None
    assert depot.set_kind("moved.md", None).kind == "process"

    depot.delete_workspace(depot.settings.workspace)
    assert depot.query("MATCH (n {workspace: $workspace}) RETURN n") == []
