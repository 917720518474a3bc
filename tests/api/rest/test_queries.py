"""Members' own Cypher and reports, on a server with several workspaces and on one with one."""

import io
import re
from pathlib import Path

import openpyxl
import pytest

from evigraph.api import ConflictError
from evigraph.graph.query_plans import MEMBERS_LABELS, PRIVATE_TYPES

FORMULAS = {"text": "// Formulas\nRETURN '=1+1' AS text"}


@pytest.fixture
def alone(monkeypatch):
    """The tests share a server, so the others' workspaces are hidden."""
    monkeypatch.setattr("evigraph.api.methods.base.other_workspaces", lambda graph: [])


def test_among_several_workspaces_a_members_report_waits_for_the_operator(join):
    editor, _ = join("editor"), join()
    editor.put("/v1/reports/formulas", json=FORMULAS)
    by_tool = {"arguments": {"name": "formulas"}}
    assert editor.post("/v1/reports/formulas/run").status_code == 403
    assert editor.post("/v1/tools/run_report", json=by_tool).status_code == 403
    assert editor.post("/v1/tools/run_cypher", json={"arguments": {"query": "RETURN 1"}}).status_code == 404

    editor.graph.approve_report(editor.graph.report_definition("formulas"))
    assert editor.post("/v1/reports/formulas/run").json()["rows"] == [{"text": "=1+1"}]

    editor.put("/v1/reports/formulas", json=FORMULAS)
    read = editor.graph.report_definition("formulas")
    editor.put("/v1/reports/formulas", json={"text": "// Formulas\nMATCH (n) RETURN n"})
    with pytest.raises(ConflictError, match="has just been changed"):
        editor.graph.approve_report(read)
    assert editor.post("/v1/reports/formulas/run").status_code == 403


def test_with_one_workspace_a_saved_report_runs_at_once_and_downloads_as_text(join, alone):
    editor = join("editor")
    editor.put("/v1/reports/formulas", json=FORMULAS)

    def download(format):
        return editor.post("/v1/reports/formulas/download", params={"format": format}).content

    cell = openpyxl.load_workbook(io.BytesIO(download("xlsx"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert download("csv").decode("utf-8-sig").split() == ["text", "'=1+1"]


def test_a_query_gives_rows_or_a_graph_within_the_caps(join, alone, company, make_app):
    reader = join("reader", app=make_app(query_seconds=1))

    def query(text, form=""):
        return reader.post(f"/v1/query{form}", json={"query": text, "parameters": {"name": "Priya Raman"}})

    many = query("UNWIND range(1, 5000) AS n RETURN n").json()
    assert (len(many["rows"]), many["truncated"]) == (1000, True)
    endless = query("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a * b % 7)")
    assert "stopped after 1 s" in endless.json()["error"]["message"]
    assert query("CREATE (:Person)").status_code == 422

    reader = join("reader")
    drawn = query(
        "MATCH (:Person {workspace: 'company', name: $name})-[r:REPORTS_TO]->() RETURN r", "/graph"
    ).json()
    names = {node["id"]: node["properties"]["name"] for node in drawn["nodes"]}
    assert [(names[each["start"]], names[each["end"]]) for each in drawn["relationships"]] == [
        ("Priya Raman", "Helen Marsh")
    ]


def test_no_export_picture_or_tool_shows_a_path_on_the_server(join, write):
    reader = join("reader")
    path = write("memo.md", "# Memo\n\nAuthor: Ida Voss\n\nThe ferry leaves at noon.")
    reader.graph.ingest(path)

    replies = [
        reader.get("/v1/export"),
        reader.post("/v1/reports/authors/graph"),
        reader.post("/v1/tools/document_summarize", json={"arguments": {"document": "memo.md"}}),
        reader.post("/v1/ask/stream", json={"question": "Who wrote the memo?"}),
    ]

    assert [("memo.md" in reply.text, str(path.parent) in reply.text) for reply in replies] == [
        (True, False)
    ] * 4


PRYING = [
    "MATCH (n) RETURN n",
    "MATCH (n {workspace: $workspace}) RETURN n.name",
    "MATCH (n:Member) RETURN count(n)",
    "MATCH (n:Person|ApiKey) RETURN n",
    "MATCH (n:AlertRule {workspace: $workspace}) RETURN n",
    "MATCH (n:Research) RETURN n.member",
    "MATCH (`a:Document `:Member) RETURN `a:Document `",
    "MATCH (n:$('Mem' + 'ber')) RETURN n",
    "MATCH (n) WHERE elementId(n) = '4:0:1' RETURN n",
    "MATCH (a)-[r]->(b) RETURN a",
    "MATCH (a)-[:HOLDS|REPORTS_TO]->(b) RETURN b",
    "MATCH (p:Person) RETURN p.name AS name UNION MATCH (m:Member) RETURN m.name AS name",
    "RETURN [x IN [1] | COLLECT { MATCH (m:Member) RETURN m.name }] AS names",
    "RETURN CASE WHEN rand() < 2 THEN [(m:Member)--(k) | k] END AS keys",
    "MATCH SHORTEST 1 (a:Person)((x)--(y WHERE EXISTS { (:Member {name: y.name}) })){1,3}(b) RETURN b",
]


def test_a_members_cypher_sees_the_documents_and_nothing_of_members_keys_or_subscriptions(
    join, alone, company
):
    editor = join("editor")

    def statuses(query):
        editor.put("/v1/reports/own", json={"text": f"// Own\n{query}"})
        replies = [editor.post(f"/v1/query{form}", json={"query": query}) for form in ("", "/graph")]
        replies.append(editor.post("/v1/tools/run_cypher", json={"arguments": {"query": query}}))
        replies.append(editor.post("/v1/tools/run_report", json={"arguments": {"name": "own"}}))
        return {reply.status_code for reply in (*replies, editor.post("/v1/reports/own/run"))}

    assert {query: statuses(query) for query in PRYING} == {query: {403} for query in PRYING}
    manual = (Path(__file__).parents[3] / "docs/exploring.md").read_text(encoding="utf-8")
    examples = re.findall(r"```cypher\n(MATCH.*?)```", manual, re.DOTALL)
    examples += ["RETURN 1", "MATCH (n) RETURN count(n)", "MATCH ()-[r:REPORTS_TO]-() RETURN r"]
    examples += ["MATCH (d:Document) WITH d, COUNT { (d)-->() } AS links RETURN d.name, links"]
    assert {query: statuses(query) for query in examples} == {query: {200} for query in examples}
    history = [join(role).post("/v1/reports/alert-history/run").status_code for role in ("editor", "admin")]
    assert history == [403, 200]


def test_only_private_relationships_join_the_nodes_that_members_may_not_see(join, company):
    join().post("/v1/uploads", files={"files": ("a.txt", b"The ferry leaves at noon.")})

    rows = company.query(
        "MATCH (a)-[r]-() WHERE none(label IN labels(a) WHERE label IN $labels) "
        "RETURN DISTINCT type(r) AS type",
        {"labels": [*MEMBERS_LABELS, "Research"]},  # research on documents is the whole workspace's
    )

    assert {"HOLDS"} <= {row["type"] for row in rows} <= PRIVATE_TYPES


def test_a_members_query_is_capped_in_bytes(join, alone):
    reader = join("reader")
    megabyte = "reduce(text = 'a', n IN range(1, 20) | text + text)"

    many = reader.post(
        "/v1/query", json={"query": f"UNWIND range(1, 60) AS n RETURN {megabyte} AS text"}
    ).json()
    one = reader.post("/v1/query", json={"query": f"RETURN [n IN range(1, 11) | {megabyte}] AS texts"}).json()

    assert (len(many["rows"]), many["truncated"]) == (9, True)
    assert "over 10 MB" in one["error"]["message"]
