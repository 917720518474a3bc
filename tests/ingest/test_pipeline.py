import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.ingest.pool import run_all
from evigraph.ingest.sources.source import LARGEST_FILE, Source


def statuses(outcomes):
    return {outcome.name: outcome.status for outcome in outcomes}


def lines(*records):
    return "\n".join(json.dumps(record) for record in records)


def test_unchanged_files_are_skipped_and_changed_ones_replaced(graph, write, tmp_path):
    write("a.txt", "The ferry leaves at noon.")
    write("b.txt", "The bridge is closed.")
    assert statuses(graph.ingest(tmp_path)) == {"a.txt": "added", "b.txt": "added"}

    write("b.txt", "The bridge is open.")
    assert statuses(graph.ingest(tmp_path, dry_run=True)) == {"a.txt": "unchanged", "b.txt": "updated"}
    assert graph.search("bridge", 1)[0].text == "The bridge is closed."

    assert statuses(graph.ingest(tmp_path)) == {"a.txt": "unchanged", "b.txt": "updated"}
    assert graph.search("bridge", 1)[0].text == "The bridge is open."


def test_another_extractor_reads_a_file_again(graph, open_workspace, write):
    file = write("a.txt", "Ana Ruiz runs the ferry.")
    graph.ingest(file)

    better = open_workspace(graph.settings.workspace, extractor="local")

    assert statuses(better.ingest(file)) == {"a.txt": "updated"}


def test_two_files_called_notes_stay_two_documents(graph, write, tmp_path):
    write("sales/notes.md", "Orders are up.")
    write("legal/notes.md", "The lease is signed.")
    graph.ingest(tmp_path)
    assert [each.path for each in graph.documents()] == ["legal/notes.md", "sales/notes.md"]

    with pytest.raises(UsageError, match=r"(?s)legal/notes\.md.*sales/notes\.md"):
        graph.remove("notes.md")
    with pytest.raises(NotFoundError, match=r"absent\.md"):
        graph.remove("sales/notes.md", "absent.md")
    assert len(graph.documents()) == 2

    graph.remove("sales/notes.md")
    assert [each.key for each in graph.documents()] == [str(tmp_path / "legal/notes.md")]


def test_a_moved_file_keeps_its_tags_and_a_copy_is_a_duplicate(graph, write, tmp_path):
    original = write("draft.txt", "The ferry leaves at noon.")
    graph.ingest(original)
    graph.tag(original, add=["travel", "old"])
    graph.tag(original, remove="old")

    foreseen = graph.ingest(original.rename(tmp_path / "final.txt"), dry_run=True)
    [moved] = graph.ingest(tmp_path / "final.txt")
    graph.ingest(write("spare.txt", "The ferry leaves at noon."))

    assert foreseen == [moved]
    assert moved.moved_from == str(original)
    assert {each.name: each.tags for each in graph.documents()} == {"final.txt": ["travel"], "spare.txt": []}
    duplicates = graph.query("MATCH (a {workspace: $workspace})-[:DUPLICATES]->(b) RETURN a.name, b.name")
    assert duplicates == [{"a.name": "spare.txt", "b.name": "final.txt"}]


def test_a_bad_file_is_named_with_its_cause_and_the_rest_go_on(graph, write, tmp_path):
    write("good.txt", "The ferry leaves at noon.")
    write("broken.pdf", "not a PDF")
    os.truncate(write("huge.txt", ""), LARGEST_FILE + 1)

    outcomes = {each.name: each for each in graph.ingest(tmp_path, tmp_path / "absent.txt")}

    assert [each.name for each in graph.documents()] == ["good.txt"]
    assert "PDF" in outcomes["broken.pdf"].error
    assert "limit is 100 MB" in outcomes["huge.txt"].error
    assert "no such file" in outcomes["absent.txt"].error


def test_a_file_that_turns_bad_keeps_its_last_good_version(graph, write):
    graph.ingest(write("a.txt", "The ferry leaves at noon."))

    assert statuses(graph.ingest(write("a.txt", ""))) == {"a.txt": "failed"}
    assert graph.search("ferry")[0].text == "The ferry leaves at noon."


def test_hidden_lock_and_excluded_files_are_left_out(graph, write, tmp_path, caplog):
    for name in ("kept.TXT", ".git/a.txt", "~$open.docx", "old/b.txt", "c.draft.txt", "film.mp4"):
        write(name, "Some words.")

    outcomes = graph.ingest(tmp_path, exclude=["old/", "*.draft.*"], dry_run=True)

    assert statuses(outcomes) == {"kept.TXT": "added"}
    assert "1 .mp4" in caplog.text


def test_the_records_of_a_json_lines_file_follow_its_lines(graph, write):
    first, second = (
        {"id": 1, "text": "The ferry sails."},
        {"ID": "b", "Title": "Roads", "Text": "The bridge is shut."},
    )
    assert statuses(graph.ingest(write("all.jsonl", lines(first, second)))) == {"1": "added", "b": "added"}

    faulty = graph.ingest(write("all.jsonl", lines(first, first) + '\n\n{"id": "b"}'))
    assert [each.error[:22] for each in faulty if each.error] == [
        "Line 2: it repeats the",
        "Line 4: text: Field re",
    ]
    assert len(graph.documents()) == 2

    assert statuses(graph.ingest(write("all.jsonl", lines(second)))) == {"1": "removed", "b": "unchanged"}
    assert statuses(graph.remove("all.jsonl")) == {"b": "removed"}


def test_writers_side_by_side_give_the_graph_of_one_writer(graph, write, snapshot):
    files = [
        write(f"{n}.txt", f"Ana Ruiz works at Acme Corp. Acme Corp has {n}00 employees.") for n in range(1, 4)
    ]

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(graph.ingest, files))
    side_by_side = snapshot(graph)
    graph.ingest(*files, force=True)

    assert snapshot(graph) == side_by_side


def test_a_crash_of_the_reader_fails_that_file_alone():
    class Crash:
        def __reduce__(self):
            return os._exit, (3,)

    sources = [Source("a", "a", Crash()), Source("b", "b", b"fine")]

    crashed, read = run_all(Source.content, sources, workers=1, in_order=True)

    assert (crashed.error, read) == ("Its reader crashed, with status 3.", b"fine")


def test_vectors_of_another_model_are_not_mixed_in(graph, open_workspace, write):
    graph.ingest(write("a.txt", "The ferry leaves at noon."))

    with pytest.raises(UsageError, match="was embedded with"):
        open_workspace(graph.settings.workspace, embedding_model="another/model").search("ferry")
