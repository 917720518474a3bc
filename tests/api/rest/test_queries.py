"""Members' own Cypher and reports, on a server with several workspaces and on one with one."""

import io

import openpyxl
import pytest

from evigraph.api import ConflictError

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
