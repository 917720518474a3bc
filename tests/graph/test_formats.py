"""What each released format stored opens, whole. `scripts/record_format.py` makes the recordings."""

import datetime
import json
from pathlib import Path

import pytest

from evigraph.graph import schema
from evigraph.graph.workspaces.keys import key_holder
from evigraph.ingest.sources.uploads import Upload

STATED = {
    "Document",
    "Passage",
    "Finding",
    "Citation",
    "Mention",
    "Statement",
    "Decision",
    "Member",
    "ApiKey",
}


def typed(node):
    properties = node["properties"]
    dates = {name: datetime.date.fromisoformat(properties[name]) for name in node["dates"]}
    return (
        properties
        | dates
        | {name: datetime.datetime.fromisoformat(properties[name]) for name in node["times"]}
    )


def restore(recorded, graph):
    """Into the tests' server, which then looks as that release left it."""
    run = graph._graph.database.run
    for labels in {":".join(node["labels"]) for node in recorded["nodes"]}:
        rows = [typed(node) for node in recorded["nodes"] if ":".join(node["labels"]) == labels]
        run(f"UNWIND $rows AS row CREATE (n:{labels}) SET n = row", rows=rows)
    for type in {each["type"] for each in recorded["relationships"]}:
        run(
            "MATCH (n {workspace: $name}) WITH collect(n) AS nodes UNWIND $rows AS row "
            "WITH row, [n IN nodes WHERE n.id = row.start][0] AS a, "
            "[n IN nodes WHERE n.id = row.end][0] AS b "
            f"CREATE (a)-[r:{type}]->(b) SET r = row.properties",
            name=recorded["workspace"],
            rows=[each for each in recorded["relationships"] if each["type"] == type],
        )
    run("MATCH (s:EvigraphSchema) SET s.version = $version", version=recorded["schema"])
    for name, text in recorded["files"].items():
        (graph.settings.home / name).parent.mkdir(parents=True, exist_ok=True)
        (graph.settings.home / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).with_name("formats").glob("*.json")), ids=lambda file: file.stem
)
def test_a_released_format_opens_whole_and_can_be_worked_on(file, open_workspace, write, snapshot):
    recorded = json.loads(file.read_text(encoding="utf-8"))
    restore(recorded, open_workspace(recorded["workspace"]))

    graph = open_workspace(recorded["workspace"])

    assert graph.query("MATCH (s:EvigraphSchema) RETURN s.version AS v") == [{"v": schema.VERSION}]
    present = {row["id"] for row in graph.query("MATCH (n {workspace: $workspace}) RETURN n.id AS id")}
    assert present >= {node["properties"]["id"] for node in recorded["nodes"] if STATED & set(node["labels"])}
    assert graph.document("charter.md").tags == ["approved"]
    assert key_holder(graph._graph, recorded["key"]).name == "Ida Voss"
    assert graph.entity("Maria Ortiz").mentions == 2
    assert [len(dispute.sides) for dispute in graph.contradictions()] == [2]
    assert graph.ask("Who does the author of the Project Heron Charter report to?").answer == "John Smith"
    assert graph.research("Summarise the budget", scope="comprehensive").report.contradictions

    graph.delete_research(graph.researches().items[0].id)
    upgraded = snapshot(graph)
    graph.ingest(Upload("note.md", write("note.md", "Dr. Maria Ortiz works at ACME Corp.")))
    assert graph.entity("Maria Ortiz").documents == 3
    graph.remove("note.md")
    assert snapshot(graph) == upgraded
