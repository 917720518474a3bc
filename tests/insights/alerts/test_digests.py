import datetime
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest
from selectolax.lexbor import LexborHTMLParser

from evigraph.core.settings import load_settings
from evigraph.insights.digests.gathering import Period, gather
from evigraph.insights.digests.searches import read_searches
from evigraph.providers import activity
from evigraph.providers.activity import ActivityLog

TITLE = "<script>alert(1)</script> *Ferries*"


def at(moment):
    return datetime.datetime.fromisoformat(moment)


def sections(digest):
    return {name: list(items) for name, items in groupby(digest.items, lambda item: item.section)}


def test_a_digest_tells_what_is_new_due_and_stale_and_what_to_do(company):
    period = Period(at("2000-01-01T00:00Z"), datetime.datetime.now(datetime.UTC), "Europe/Oslo")

    found = sections(gather(company._graph, company.settings, "operator", period))

    assert found["Summary"][0].text.startswith("12 documents are new or changed, with ")
    assert found["New and changed documents"][-1].text == "… and 4 more"
    assert "Project Kestrel" in [each.text for each in found["Entity activity"]]
    assert all(len(each.quotes) == 2 for each in found["Contradictions in the new documents"][:3])
    assert "Travel Policy 2024" in [each.text for each in found["Stale documents"]]
    assert any(
        "archive “Travel Policy 2024”" in each.text.replace("Archive", "archive")
        for each in found["Recommendations"]
    )


def test_a_digest_counts_contradictions_as_the_page_does(graph, write):
    for number, amount in enumerate(("4.2", "5.1", "6.3"), start=1):
        text = f"Date: {number} March 2025\n\nThe budget for Project Heron is €{amount} million."
        graph.ingest(write(f"{('charter', 'minutes', 'memo')[number - 1]}.md", text))

    found = sections(graph.digest())

    assert graph.contradictions().total == 1 < graph.cross_references(type="CONTRADICTS").total
    assert "with 1 contradiction." in found["Summary"][0].text
    assert found["Recommendations"][0].text == "Confirm or dismiss 1 open contradiction."
    assert len(found["Contradictions in the new documents"]) == 1


def test_a_digest_has_the_deadlines_of_the_next_month_with_their_quotes(company):
    period = Period(at("2026-06-03T08:00Z"), at("2026-06-10T08:00Z"), "UTC")

    digest = gather(company._graph, company.settings, "operator", period)

    [deadline] = [each for each in sections(digest)["Coming deadlines"] if "Kestrel" in each.text]
    assert (deadline.text, deadline.label) == ("Project Kestrel is due 30 June 2026", "in 20 days")
    assert deadline.quotes[0].document == "kestrel-schedule.eml"
    assert digest.title == "Digest of company, 3 to 10 June 2026"


def test_search_insights_tell_the_common_the_unanswered_and_the_rising(tmp_path, monkeypatch):
    settings, now = load_settings(home=tmp_path), at("2027-01-15T00:00Z")
    log = ActivityLog(tmp_path, settings.workspace)
    asked = {10: ["hotels"] * 3 + ["cranes"], 1: ["hotels"] * 4 + ["cranes"] * 3 + ["canteen?"]}
    for days_ago, texts in asked.items():
        monkeypatch.setattr(activity.time, "time", (now - datetime.timedelta(days_ago)).timestamp)
        for text in texts:
            log.record("search", text, [] if "?" in text else ["document"])

    found = read_searches(settings, now - datetime.timedelta(7), now)

    assert [each.text for each in found.commonest + found.unanswered] == ["hotels", "cranes", "canteen?"]
    assert {(each.text, each.times): before for each, before in found.rising.items()} == {("cranes", 3): 1}


@pytest.fixture(scope="module")
def ferries(open_workspace, tmp_path_factory):
    graph, file = open_workspace(workers=1), tmp_path_factory.mktemp("digests") / "ferries.jsonl"
    assert graph.digest().is_empty and graph.send_digest(graph.digest()) == []
    record = {
        "id": "ferries",
        "title": f"{TITLE}\nBcc: eve@corvane.example",
        "text": "The ferry leaves at noon.",
    }
    file.write_text(json.dumps(record), encoding="utf-8")
    graph.ingest(file)
    return graph


def test_a_file_that_has_only_moved_is_no_news(graph, write):
    file = write("old.md", "The ferry leaves at noon.")
    graph.ingest(file)
    [original] = graph.settings.workspace_folder.glob("*/*.original")
    os.utime(original, (0, 0))

    graph.ingest(file.rename(file.with_name("new.md")))

    assert not graph.digest().has_news


def test_only_an_admins_digest_tells_what_others_have_searched_for(ferries):
    ferries.add_member("Ada", "admin"), ferries.add_member("Ben", "editor")
    log = ActivityLog(ferries.settings.home, ferries.settings.workspace)
    log.record("ask", "Who audits the canteen?", [])

    assert "canteen" in sections(ferries.digest("Ada"))["Unanswered questions"][0].text
    assert "canteen" not in ferries.digest("Ben").html()
    log.forget_all()


def test_the_command_previews_the_digest_and_sends_nothing(ferries, command, tmp_path):
    result = command("digest", "--preview", "--html", "digest.html", "-w", ferries.settings.workspace)

    assert result.returncode == 0 and TITLE in result.stdout and ferries.alerts().total == 0
    page = LexborHTMLParser((tmp_path / "digest.html").read_text(encoding="utf-8"))
    assert TITLE in page.body.text() and not page.css("script")


def test_digests_are_mailed_across_a_change_of_the_clocks_and_once_after_missed_runs(
    ferries, open_workspace, mailbox
):
    graph = open_workspace(ferries.settings.workspace, smtp_url=mailbox.url)
    [stored] = graph.settings.workspace_folder.glob("*/*.original")
    graph.add_channel("maria@corvane.example", receives="digests")
    graph.schedule_digest("daily", time="08:00", zone="Europe/Oslo", now=at("2027-03-26T12:00Z"))

    def run(moment, arrival=None):
        if arrival:
            os.utime(stored, (at(arrival).timestamp(),) * 2)
        with ThreadPoolExecutor(2) as servers:
            return sum(each.sent for each in servers.map(graph.run_alerts, [at(moment)] * 2))

    assert run("2027-03-27T06:59Z", arrival="2027-03-26T15:00Z") == 0
    assert run("2027-03-27T07:00Z") == 1
    assert run("2027-03-28T05:59Z", arrival="2027-03-27T15:00Z") == 0
    assert run("2027-03-28T06:00Z") == 1  # summer time
    assert run("2027-04-02T11:00Z", arrival="2027-03-29T15:00Z") == 1  # five were missed
    assert graph.digest_schedule().due == at("2027-04-03T06:00Z")
    assert sum(run(f"2027-04-0{day}T06:00Z") for day in (3, 4)) <= 1  # nothing has happened
    assert [mail["Subject"].partition(", ")[2] for mail in mailbox.mails[:3]] == [
        *("27 March 2027", "28 March 2027", "28 March to 2 April 2027")
    ]
    assert TITLE in mailbox.mails[2].get_body(["plain"]).get_content()
    assert set(mailbox.recipients) == {"maria@corvane.example"}
