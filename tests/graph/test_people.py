"""A fictional firm's mailbox and papers, with the untidy headers of real mail."""

from datetime import date

import pytest

from evigraph.graph.exploration.timelines import timeline

BOB = [
    "Robert Hale <r.hale@tarn.example>",
    '"Hale, Robert" <R.Hale@Tarn.example>',
    "r.hale@tarn.example",
    "Bob Hale <r.hale@tarn.example>",
    "r.hale@tarn.example (Robert Hale)",
    "HALE Robert <r.hale@tarn.example>",
    "Bob <r.hale@tarn.example>",
    "Robert Hale <bobh77@home.example>",
]
ANA = ["Ruiz, Ana <ana@tarn.example>", "ana@tarn.example", "=?utf-8?q?Ana_Ruiz?= <ana@tarn.example>"]
QUOTED = "\n\nOn Monday, Ines Varga wrote:\n> Piet Hallam works at Scar GmbH."
PAPERS = {
    "charter.md": "# Charter\n\nProject Kestrel has a budget of €2m.",
    "history.md": "# History\n\nMaria Ortiz chaired the Audit Committee from 2019 to 2022. "
    "Leila Okoro was appointed chair of the Audit Committee in January 2023. "
    "Tomas Brandt left Fell GmbH in 2021. Tomas Brandt works at Scar Ltd. "
    "Scar Ltd was founded on 4 May 1998.",
}


def message(number, sender, to, body="The boats are ready.", answers=None):
    reply = f"In-Reply-To: <{answers}@tarn.example>\n" if answers is not None else ""
    return (
        f"From: {sender}\nTo: {to}\nDate: {number + 1} Mar 2025 10:00 +0000\nSubject: Boats\n"
        f"Message-ID: <{number}@tarn.example>\n{reply}\n{body}"
    )


def signed(company):
    return f"The order has been sent.\n\nRegards,\nJohn Smith\nSales Manager, {company}"


MAIL = [
    *(message(n, sender, ANA[n % 3]) for n, sender in enumerate(BOB)),
    message(8, ANA[0], f"{BOB[2]}; Ana <ana@fell.example>", f"Kestrel is three months late.{QUOTED}", 0),
    message(9, "Ana Costa <ana@fell.example>", f"{ANA[1]}, all@tarn.example", answers=8),
    message(10, "John Smith <js@acme.example>", "js@globex.example", signed("Acme Inc")),
    message(11, "John Smith <js@globex.example>", ANA[1], signed("Globex Ltd")),
    message(12, "Ife Oni <tickets@desk.example>", ANA[1]),
    message(13, "Jan de Wit <tickets@desk.example>", ANA[1]),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    files = PAPERS | {f"{n:02}.eml": text for n, text in enumerate(MAIL)}
    for name, text in (files | {"copy.eml": f"X-Folder: Sent\n{MAIL[8]}"}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def firm(open_workspace, folder):
    graph = open_workspace()
    graph.ingest(folder)
    return graph


def rows(graph, query):
    return sorted(tuple(row.values()) for row in graph.query(query))


def test_each_correspondent_is_one_person_with_all_their_messages(firm):
    authors = rows(
        firm,
        "MATCH (p:Person {workspace: $workspace})-[:AUTHORED]->(d) WITH p, count(d) AS n RETURN p.name, n",
    )

    assert authors == [
        *(("Ana Costa", 1), ("Ana Ruiz", 2), ("Ife Oni", 1), ("Jan de Wit", 1)),
        *(("John Smith", 1), ("John Smith", 1), ("Robert Hale", 8)),
    ]
    assert firm.entities(type="person").total == len(authors) + 3  # and those of history.md


def test_people_who_write_to_each_other_are_linked_with_counts_and_dates(firm):
    assert rows(
        firm,
        "MATCH (a {workspace: $workspace})-[r:CORRESPONDS_WITH]->(b) WHERE 'Robert Hale' IN [a.name, b.name] "
        "RETURN a.name, b.name, r.count, r.first_seen.day, r.last_seen.day",
    ) == [("Ana Ruiz", "Robert Hale", 1, 9, 9), ("Robert Hale", "Ana Ruiz", 8, 1, 8)]


def test_the_report_on_correspondents_gives_a_pair_once_with_the_messages_each_way(firm):
    [row] = [row for row in firm.report("correspondents") if "Robert Hale" in row.values()]

    assert (row["person"], row["correspondent"]) == ("Robert Hale", "Ana Ruiz")
    assert (row["messages"], row["sent"], row["received"], row["last"]) == (9, 8, 1, date(2025, 3, 9))
    assert [row["sent"] for row in firm.report("correspondents", person="bobh77@")] == [8]


def test_a_timeline_has_the_dated_events_in_which_an_entity_has_a_part(firm):
    [moment] = firm.timeline("Scar Ltd")

    assert (moment.date, moment.event) == (date(1998, 5, 4), "4 May 1998")


def test_replies_that_name_only_the_message_before_share_a_thread(firm):
    assert rows(
        firm,
        "MATCH (:Document {workspace: $workspace, name: '00.eml'})<-[:REPLIES_TO*0..]-(d) "
        "RETURN count(DISTINCT d), count(DISTINCT d.thread)",
    ) == [(4, 1)]


def test_a_short_name_joins_the_project_that_the_workspace_knows(firm):
    [kestrel] = firm.entities("Kestrel")

    assert (kestrel.name, kestrel.type, kestrel.documents) == ("Project Kestrel", "PROJECT", 3)


@pytest.mark.parametrize(
    ("question", "options", "answer"),
    [
        ("Who chaired the Audit Committee in 2022?", {}, "Maria Ortiz"),
        ("Who chairs the Audit Committee?", {}, "Leila Okoro"),
        ("Who is the chair of the Audit Committee?", {"as_of": date(2020, 6, 1)}, "Maria Ortiz"),
        ("Where does Tomas Brandt work?", {}, "Scar Ltd"),
    ],
)
def test_an_answer_is_of_the_time_that_is_meant(firm, question, options, answer):
    assert firm.ask(question, **options).answer.rstrip(".") == answer


def test_a_timeline_has_the_days_on_which_roles_begin_and_end(firm):
    moments = timeline(firm._graph, firm.entity("Maria Ortiz").id, 0, 10)

    assert [(each.date, each.change) for each in moments] == [
        (date(2022, 12, 31), "Ends: Maria Ortiz at Audit Committee as Chair"),
        (date(2019, 1, 1), "Begins: Maria Ortiz at Audit Committee as Chair"),
    ]


def test_removing_and_adding_again_leaves_the_graph_of_a_fresh_build(firm, folder, snapshot):
    whole = snapshot(firm)
    taken = [folder / name for name in ("00.eml", "08.eml", "09.eml", "copy.eml", "charter.md")]

    firm.remove(*taken)
    rest = snapshot(firm)
    assert "Costa" not in str(rest)
    firm.rebuild()
    assert snapshot(firm) == rest

    firm.ingest(*reversed(taken))
    assert snapshot(firm) == whole
