"""One workspace lives through a few days, and each test looks at what its members were told."""

import datetime
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.api.workspace import Workspace
from evigraph.graph.workspaces import events, researches
from evigraph.insights import schedule
from evigraph.insights.alerts import announcing, deliveries, inbox
from evigraph.insights.alerts.deliveries import real_time
from evigraph.research.panel import store
from evigraph.research.panel.record import Panel

NEXT_YEAR = datetime.date.today().year + 1
DUE = datetime.datetime(NEXT_YEAR + 1, 6, 30, 12, tzinfo=datetime.UTC)
CHARTER = f"""# Project Heron Charter

Date: 3 March 2025

The budget for Project Heron is €4.2 million. The deadline for Project Heron is 30 June {DUE.year}.
Project Crane has a budget of €1 million.
"""
MINUTES = "# Minutes <i>of</i> the *board*\n\nDate: 9 July 2025\n\nProject Heron has a budget of €5.1M.\n"
OLD_NEWS = "# Crane note\n\nDate: 1 April 2025\n\nProject Crane has a budget of €2 million.\n"
CONTRACT = f"""# Supply Agreement

This Agreement is made between Acme Corporation (the "Supplier") and Borealis Marine Ltd (the "Customer").
This Agreement takes effect on 1 January {DUE.year} and continues for an initial term of 12 months.
This Agreement renews automatically for successive 12-month terms unless a party gives 60 days' notice.
"""
POLICY = "# Travel Policy 2025\n\nStaff must book by telephone. Staff must keep their receipts.\n"


def later(**time):
    return real_time() + datetime.timedelta(**time)


def lines(alert):
    return [(item.section, item.text) for item in alert.items]


@pytest.fixture(scope="module")
def story(open_workspace, tmp_path_factory):
    """Before anyone listens there is a charter, and a note that contradicts it. Then more documents come."""
    graph, folder = open_workspace(workers=1), tmp_path_factory.mktemp("story")
    (folder / "charter.md").write_text(CHARTER, encoding="utf-8")
    (folder / "note.md").write_text(OLD_NEWS, encoding="utf-8")
    (folder / "agreement.md").write_text(CONTRACT, encoding="utf-8")
    graph.ingest(folder)
    unheard = graph.query("MATCH (e:Event {workspace: $workspace}) RETURN e")
    for name in ("Ada", "Ben", "Cy", "Dee", "Eli"):
        graph.add_member(name)
    graph.subscribe("Ada")
    graph.subscribe("Ada", events="document_added")
    graph.subscribe("Ben", entities="Project Heron")
    graph.subscribe("Cy", tags="TRAVEL")
    graph.subscribe("Dee", report="budgets_and_deadlines", parameters={"project": "Heron"})
    graph.add_rule(
        "File policies", kinds="policy", events="document_added", add_tags="travel", notify="operator"
    )
    (folder / "minutes.md").write_text(MINUTES, encoding="utf-8")
    (folder / "policy.md").write_text(POLICY, encoding="utf-8")
    records = [
        json.dumps({"id": f"ferry-{n}", "text": f"the ferry leaves from quay {n}."}) for n in range(12)
    ]
    (folder / "ferries.jsonl").write_text("\n".join(records), encoding="utf-8")
    graph.ingest(folder)
    stored = json.dumps(graph.query("MATCH (e:Event {workspace: $workspace}) RETURN e"), default=str)
    with ThreadPoolExecutor(2) as servers:
        runs = list(servers.map(lambda _: graph.run_alerts(), range(2)))
    told = {name: graph.alerts(name).items for name in ("Ada", "Ben", "Cy", "Dee", "Eli", None)}
    return SimpleNamespace(graph=graph, folder=folder, unheard=unheard, stored=stored, runs=runs, told=told)


def test_events_are_kept_only_where_someone_listens_and_hold_no_text(story):
    assert story.unheard == []
    assert "document_added" in story.stored and "Heron" not in story.stored and "minutes" not in story.stored
    assert story.graph.query("MATCH (e:Event {workspace: $workspace}) RETURN e") == []


def test_an_ingest_makes_one_ranked_alert_however_many_documents_rules_and_servers_there_are(story):
    [alert] = story.told["Ada"]

    assert alert.title == "1 new contradiction and 14 new documents"
    assert [each.quote for each in alert.items[0].quotes] == [
        "The budget for Project Heron is €4.2 million.",
        "Project Heron has a budget of €5.1M.",
    ]
    assert alert.items[-1].text == "… and 4 more" and len(alert.items) == 12
    assert [each.relevance for each in alert.items] == sorted(
        (each.relevance for each in alert.items), reverse=True
    )
    assert sum(run.alerts for run in story.runs) == 5 and story.told["Eli"] == []


def test_whoever_watches_an_entity_is_told_only_of_it(story):
    [alert] = story.told["Ben"]

    assert {section for section, _ in lines(alert)} == {
        *("1 new contradiction", "1 entity change", "1 new mention")
    }
    assert ("1 entity change", "Project Heron has the budget €5.1M") in lines(alert)
    assert all("Heron" in each.quotes[0].quote for each in alert.items)
    assert alert.relevance > story.told["Ada"][0].relevance


def test_a_rule_tags_a_document_and_the_tags_subscriber_is_told_in_the_same_round(story):
    assert story.graph.document("policy.md").tags == ["travel"]
    assert [each.title for each in story.told["Cy"] + story.told[None]] == [
        "New document: Travel Policy 2025"
    ] * 2


def test_only_the_new_rows_of_a_report_are_told(story):
    [alert] = story.told["Dee"]

    assert any("5100000" in each.detail for each in alert.items)
    assert not any("kind: deadline" in each.detail for each in alert.items)


def test_a_rebuild_and_reading_the_same_bytes_again_are_no_news(story):
    story.graph.rebuild()
    story.graph.ingest(story.folder / "minutes.md", force=True)

    assert story.graph.run_alerts().alerts == 0


def test_events_wait_while_an_ingest_is_under_way_but_not_for_one_that_has_died(story):
    graph, id = story.graph._graph, story.graph.document("policy.md").id
    for _ in range(3):
        graph.recording(lambda each: events.record(each, events.EventKind.DOCUMENT_CHANGED, [id]))
    assert len(graph.read("alerts/events", kinds=None)) == 1
    assert not announcing.is_settled(graph, real_time(), schedule.QUIET)
    graph.database.run("MATCH (d:Document {id: $id}) SET d.pending = true", id=id)

    assert story.graph.run_alerts(later(minutes=5)).is_waiting
    assert story.graph.run_alerts(later(minutes=31)).alerts == 2
    assert story.graph.alerts("Cy").items[0].title == "Changed document: Travel Policy 2025"
    graph.record("crossref/finish")


def test_a_drop_in_quality_is_told_with_both_scores(story):
    graph, id = story.graph._graph, story.graph.document("policy.md").id
    for before, after in ((80, 70), (70, 55)):
        graph.recording(
            lambda each, before=before, after=after: events.record(
                each, events.EventKind.QUALITY_DROPPED, [id], before=before, after=after
            )
        )

    story.graph.run_alerts(later(minutes=32))

    [item] = story.graph.alerts("Cy").items[0].items
    assert (item.section, item.label) == ("1 drop in quality", "80 → 55")


def test_a_private_research_reaches_its_owners_channel_without_a_subscription_and_nobody_else(
    story, receiver
):
    graph, eli = story.graph, story.graph.members()[-1]
    watching = graph.subscribe("Dee", events="research_finished")
    graph.add_channel(f"{receiver.url}/eli", "Eli")
    researches.create_panel(graph._graph, "f" * 32, "processing", "Eli", None)
    panel = Panel(prompt="…", title="Should we buy Skarven?", results=[], synthesis_model=None)
    store.write(graph.settings, "f" * 32, panel)
    for state in ("awaiting_confirmation", "completed"):
        researches.move(graph._graph, "f" * 32, state)
        assert graph.run_alerts().alerts == 1

    question, post = receiver.to("/eli")
    assert question["subject"] == "Research needs a decision: Should we buy Skarven?"
    assert post["subject"] == "Finished research: Should we buy Skarven?"
    with pytest.raises(NotFoundError):
        graph.alert(post["id"], "Dee")
    assert "Skarven" not in str(graph.query("MATCH (a:Alert {workspace: $workspace}) RETURN a"))

    events.announce(graph._graph, events.EventKind.RESEARCH_FINISHED, "f" * 32, member=eli.id, shared=True)
    assert graph.run_alerts().alerts == 2
    graph.unsubscribe(watching.id, "Dee")
    graph.remove_channel("webhook", "Eli")


def test_history_keeps_sent_read_and_clicked(story):
    graph, [alert] = story.graph, story.told["Ben"]

    assert graph.mark_alert(alert.id, "Ben", clicked=True).read
    assert graph.alerts("Ben", unread=True).total == 0
    assert not graph.mark_alert(alert.id, "Ben", read=False).read and graph.mark_alerts_read("Ben") == 1
    rows = {row["recipient"]: row for row in graph.report("alert-history")}
    assert [rows["Ben"][name] for name in ("made", "sent", "read", "clicked")] == [1, 0, 1, 1]
    assert rows["Eli"]["sent"] == 3


def test_a_dead_channel_loses_nothing_holds_up_no_other_and_two_servers_do_not_both_send(story, receiver):
    graph = story.graph
    for name in ("dead", "alive"):
        graph.add_channel(f"{receiver.url}/{name}", "Eli", name=name)
    graph.add_channel(f"{receiver.url}/digests", "Eli", receives="digests")
    receiver.statuses["/dead"] = 503
    events.announce(graph._graph, events.EventKind.RESEARCH_FINISHED, "f" * 32, member=graph.members()[-1].id)

    first, too_early = graph.run_alerts(), graph.run_alerts(later(seconds=20))
    [waiting] = graph.deliveries("Eli", state="pending")
    assert (first.sent, first.failed, too_early.sent, too_early.failed) == (1, 1, 0, 0)
    assert "503" in waiting.error and "503" in graph.channels("Eli")[0].error

    receiver.statuses.clear()
    with ThreadPoolExecutor(4) as servers:
        arguments = graph._graph, graph.settings, waiting.id, later(minutes=2)
        outcomes = list(servers.map(lambda _: deliveries.attempt(*arguments), range(4)))
    assert outcomes.count(True) == 1 and outcomes.count(None) == 3
    assert deliveries.deliver(*arguments) is None
    assert [len(receiver.to(f"/{name}")) for name in ("dead", "alive", "digests")] == [2, 1, 0]
    assert receiver.url not in str(graph.query("MATCH (n {workspace: $workspace}) WHERE n:Channel RETURN n"))
    for channel in graph.channels("Eli"):
        graph.remove_channel(channel.id, "Eli")


def test_a_server_that_dies_while_sending_loses_nothing_and_what_is_given_up_can_be_retried(
    story, receiver, monkeypatch
):
    graph = story.graph
    graph.add_channel(f"{receiver.url}/eli", "Eli")
    events.announce(graph._graph, events.EventKind.RESEARCH_FINISHED, "f" * 32, member=graph.members()[-1].id)
    announcing.announce(graph._graph, graph.settings, real_time())
    [delivery] = graph.deliveries("Eli")
    graph._graph.record("alerts/take_delivery", id=delivery.id, now=real_time(), until=later(minutes=5))
    receiver.statuses["/eli"] = 500
    monkeypatch.setattr(deliveries, "MOST_ATTEMPTS", 2)

    assert graph.run_alerts(later(minutes=4)).failed == 0 and graph.run_alerts(later(minutes=6)).failed == 1
    assert graph.deliveries("Eli").items[0].state == "failed"
    receiver.statuses.clear()
    assert [each.state for each in graph.retry_channel("webhook", "Eli")] == ["sent"]
    graph.remove_channel("webhook", "Eli")


def test_a_members_channel_obeys_the_address_rules_when_it_is_added_and_when_it_is_used(story, receiver):
    database, settings = story.graph._graph.database, story.graph.settings
    strict = Workspace(database, settings, settings.workspace)
    lenient = Workspace(
        database, settings.model_copy(update={"allowed_addresses": "127.0.0.1"}), settings.workspace
    )

    with pytest.raises(UsageError, match="EVIGRAPH_ALLOWED_ADDRESSES"):
        strict.add_channel(receiver.url, "Cy")
    channel = lenient.add_channel(receiver.url, "Cy")
    assert lenient.test_channel(channel.id, "Cy").state == "sent"
    assert "private or loopback" in story.graph.test_channel(channel.id, "Cy").error
    assert len(receiver.posts) == 1
    strict.remove_channel(channel.id, "Cy")


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ({"events": "gossip"}, "no event gossip"),
        ({"events": "entity_changed"}, "need an entity"),
        ({"entities": "Nobody"}, "no entity Nobody"),
        ({"kinds": "poem"}, "no kind poem"),
        ({"report": "entity-dossier"}, "needs -p name"),
        ({"events": "report_rows"}, "only with each other"),
    ],
)
def test_a_subscription_that_could_never_hold_is_refused(story, conditions, cause):
    with pytest.raises((UsageError, NotFoundError), match=cause):
        story.graph.subscribe(**conditions)


def test_a_report_that_has_gone_is_noted_on_its_rule_and_stops_nothing(story):
    graph = story.graph
    graph.save_report("mine", "// Mine\nRETURN 1 AS one")
    rule = graph.subscribe(report="mine")
    graph.delete_report("mine")

    graph.run_alerts()

    assert "There is no report mine" in graph.subscriptions()[0].problem
    graph.unsubscribe(rule.id)


def test_the_words_of_a_removed_document_leave_the_alerts_even_after_a_move(story):
    graph, [alert] = story.graph, story.told["Ada"]
    (story.folder / "minutes.md").rename(story.folder / "moved.md")
    graph.ingest(story.folder / "moved.md")
    assert not any(item.is_withdrawn for item in graph.alert(alert.id, "Ada").items)

    graph.remove("moved.md")

    every = [each for name in ("Ada", "Ben", "Dee") for each in graph.alerts(name)]
    assert not any(text in str(every) for text in ("5.1M", "5100000", "Minutes", "minutes.md"))
    assert {inbox.WITHDRAWN, "Travel Policy 2025"} < {
        item.text for item in graph.alert(alert.id, "Ada").items
    }


def test_the_servers_schedule_posts_a_deadline_when_it_comes_near_and_again_the_day_before(story, receiver):
    graph, days_before = story.graph, iter([20, 10, 9, 1, 0])
    graph.add_channel(f"{receiver.url}/team", shared=True, name="team")
    graph.add_rule("Deadlines", events="deadline", channels="team")
    clock = SimpleNamespace(now=None)
    served = schedule.Schedule(lambda: clock.now)

    for days in days_before:
        clock.now = DUE - datetime.timedelta(days)
        waiting = graph._graph.read("alerts/waiting", now=clock.now)
        served.serve(
            graph._graph,
            graph.settings,
            next(each for each in waiting if each["workspace"] == graph.settings.workspace),
        )

    subject = f"Coming deadline: Project Heron is due 30 June {DUE.year}"
    assert [post["subject"] for post in receiver.to("/team")] == [subject] * 2
    assert "(in 10 days)" in receiver.to("/team")[0]["items"][0]["text"]
    assert graph.alerts("Ben").total == 2  # and those of over a year ago have gone


def test_a_contract_that_renews_itself_falls_due_each_term_and_earlier_for_notice(story):
    rows = story.graph.report("deadlines", **{"from": f"{DUE.year + 2}-10-01", "days": 120})

    assert [row["what"] for row in rows] == ["notice", "renewal"]
    assert (rows[1]["due"] - rows[0]["due"]).days == 60 and all("renews" in row["quote"] for row in rows)


def test_contracts_from_one_template_are_each_told_once_they_fit_the_rule(graph, write):
    text = CONTRACT.rpartition("This Agreement renews")[0]
    graph.ingest(write("a.md", text), write("b.md", text.replace("Acme Corporation", "Globex Corporation")))
    graph.subscribe(events="deadline", days=30, least_relevance=70)
    end = DUE.replace(month=12, day=31)

    assert [graph.run_alerts(end - datetime.timedelta(days)).alerts for days in (25, 8, 7)] == [0, 1, 0]
    assert len(graph.alerts().items[0].items) == 2


def test_all_of_it_goes_with_its_member_and_its_workspace(story, snapshot):
    graph, ben = story.graph, story.graph.remove_member("Ben")

    assert ben.id not in "".join(snapshot(graph))
    graph.delete_workspace(graph.settings.workspace)
    assert graph.query("MATCH (n {workspace: $workspace}) RETURN n") == []
