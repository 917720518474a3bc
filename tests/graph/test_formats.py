"""A backup of each released format restores, whole. `scripts/record_format.py` makes each, once."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from evigraph.graph.backup.records import Record
from evigraph.graph.crossref.pending import cross_reference
from evigraph.graph.workspaces.keys import key_holder
from evigraph.ingest.sources.uploads import Upload

FORMATS = Path(__file__).with_name("formats")
# An upgrade may compute these afresh.
DERIVED = {"Entity", "Spelling", "Bucket"}


@pytest.mark.parametrize("file", sorted(FORMATS.glob("*.zip")), ids=lambda file: file.stem)
def test_a_released_format_opens_whole_and_can_be_worked_on(file, open_elsewhere, write, snapshot):
    with ZipFile(file) as archive:
        records = [Record.from_line(line) for line in archive.read("graph.jsonl").splitlines()]
        key = archive.comment.decode()
    graph = open_elsewhere(file.stem)

    graph.db_restore(file)

    present = {row["id"] for row in graph.query("MATCH (n {workspace: $workspace}) RETURN n.id AS id")}
    assert present >= {each.properties["id"] for each in records if not DERIVED & set(each.labels)}
    assert graph.document("charter.md").tags == ["approved"]
    assert key_holder(graph._graph, key).name == "Ida Voss"
    assert graph.entity("Maria Ortiz").mentions == 2
    # The upgrade also cross-references the document that format 2 has pending, with its third budget.
    assert [len(dispute.sides) for dispute in graph.contradictions()] == [
        {"format-1": 2, "format-2": 3}[file.stem]
    ]
    assert graph.ask("Who does the author of the Project Heron Charter report to?").answer == "John Smith"
    assert graph.research("Summarise the budget", scope="comprehensive").report.contradictions

    graph.delete_research(graph.researches().items[0].id)
    cross_reference(graph._graph, graph.settings)  # what a stopped ingest has left
    upgraded = snapshot(graph)
    graph.ingest(Upload("note.md", write("note.md", "Dr. Maria Ortiz works at ACME Corp.")))
    assert graph.entity("Maria Ortiz").documents == 3
    graph.remove("note.md")
    changed = set(snapshot(graph)) ^ set(upgraded)
    assert [row for row in changed if '"Event"' not in row] == []  # a member subscribes to new documents


def test_a_workspace_that_a_migration_has_marked_is_rebuilt_when_it_is_opened(
    graph, open_workspace, write, snapshot
):
    graph.ingest(write("note.md", "Dr. Maria Ortiz works at ACME Corp."))
    whole = snapshot(graph)
    graph._graph.database.run(
        "MATCH (w:Workspace {workspace: $name}), (e:Entity {workspace: $name}) "
        "SET w.rebuild_due = true REMOVE e.mentions",
        name=graph.settings.workspace,
    )

    assert snapshot(open_workspace(graph.settings.workspace)) == whole
