import json
import os
import shutil
import time

import pytest

from evigraph.api import UsageError
from evigraph.ingest import leftovers, pipeline
from evigraph.ingest.store import Store

FERRY, BRIDGE, TRAM = "The ferry leaves at noon.", "The bridge is closed.", "The tram is late."


def changes(outcomes):
    return {each.name: each.status for each in outcomes if each.status != "unchanged"}


def names(graph):
    return sorted(each.name for each in graph.documents())


def store_of(graph):
    return Store(graph.settings.home, graph.settings.workspace)


def test_sync_follows_added_changed_moved_and_deleted_files_and_keeps_the_excludes(graph, write, tmp_path):
    changed, moved, deleted = write("a.txt", FERRY), write("b.txt", BRIDGE), write("c.txt", TRAM)
    records = write("all.jsonl", json.dumps({"id": "r", "text": "The bus is full."}))
    write("private/d.txt", "The safe is open.")
    graph.ingest(tmp_path, exclude=["private"])
    graph.tag(moved, add="roads")

    changed.write_text("The ferry leaves at one.")
    moved.rename(write("new/e.txt", "The lift is out.").with_name("b2.txt"))
    deleted.unlink()
    records.unlink()
    foreseen, outcomes = graph.sync(dry_run=True), graph.sync()

    expected = {"a.txt": "updated", "b2.txt": "updated", "e.txt": "added", "c.txt": "removed", "r": "removed"}
    assert changes(foreseen) == changes(outcomes) == expected
    assert names(graph) == ["a.txt", "b2.txt", "e.txt"]
    assert graph.document("b2.txt").tags == ["roads"]
    assert changes(graph.sync(tmp_path)) == {}


def test_a_missing_or_suddenly_empty_folder_is_an_error_and_deletes_nothing(graph, write, tmp_path):
    share = write("share/a.txt", FERRY).parent
    graph.ingest(share)

    shutil.rmtree(share)
    [missing] = graph.sync()
    write("share/.DS_Store", "")
    [empty] = graph.sync()

    assert "is missing" in missing.error and "suddenly empty" in empty.error
    assert (names(graph), graph.failures()) == (["a.txt"], [])
    graph.forget_folder(share)
    assert graph.sync() == []
    with pytest.raises(UsageError, match="not a folder"):
        graph.sync(tmp_path / "typo")


def test_an_inner_folder_keeps_its_own_excludes_and_single_files_are_no_folder(graph, write, tmp_path):
    graph.ingest(write("loose/a.txt", FERRY), write("loose/b.txt", BRIDGE))
    graph.ingest(write("outer/inner/c.txt", TRAM).parent, exclude="*.md")
    write("outer/inner/secret.md", "The safe is open.")
    write("loose/later.txt", "The lift is out.")

    graph.sync(tmp_path / "outer")

    assert changes(graph.sync(write("outer/inner/deep/secret.md", "The gate is open.").parent)) == {}
    assert changes(graph.sync()) == {}
    assert names(graph) == ["a.txt", "b.txt", "c.txt"]


def test_a_listed_folder_that_may_not_add_files_is_not_followed(graph, write, tmp_path):
    graph.ingest(write("part/a.txt", FERRY))
    store_of(graph).folder_list.write_text(
        json.dumps([{"key": str(tmp_path / "part"), "adds_new_files": False}])
    )

    assert graph.folders() == []


def test_a_watch_reports_each_change_and_each_failure_once(graph, write, tmp_path):
    write("empty.txt", "")
    outcomes = graph.watch(tmp_path, interval=0.01)
    assert next(outcomes).status == "failed"

    for name, text in (("a.txt", FERRY), ("b.txt", BRIDGE)):
        write(name, text)
        assert changes([next(outcomes)]) == {name: "added"}
    (tmp_path / "a.txt").unlink()
    assert changes([next(outcomes)]) == {"a.txt": "removed"}


def test_a_failure_is_listed_with_its_cause_until_it_is_retried_removed_or_gone(graph, write, tmp_path):
    mended, deleted = write("mended.txt", ""), write("deleted.txt", "")
    write("broken.pdf", "no PDF")
    write("all.jsonl", "one\ntwo")
    graph.ingest(tmp_path, tmp_path / "typo.txt")
    causes = {each.name: each.error for each in graph.failures()}
    assert list(causes) == ["all.jsonl", "broken.pdf", "deleted.txt", "mended.txt"]
    assert causes["mended.txt"] == "It is empty." and "2 faults" in causes["all.jsonl"]

    mended.write_text(FERRY)
    deleted.unlink()
    write("all.jsonl", json.dumps({"id": "r", "text": BRIDGE}))
    assert changes(graph.remove("broken.pdf")) == {"broken.pdf": "removed"}

    assert changes(graph.retry()) == {"mended.txt": "added", "r": "added", "deleted.txt": "failed"}
    assert graph.failures() == []


def test_what_a_stopped_ingest_stored_is_kept_for_resuming_but_not_for_ever(graph, write, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pipeline, "save", stop)
        graph.ingest(write("a.txt", "The hovercraft leaves at noon."))
    store = store_of(graph)
    graph.rebuild()
    [left] = store.uncommitted()
    assert store.original(left.document, left.sha256).exists()

    long_ago = time.time() - leftovers.SECONDS_KEPT - 1
    for note in store.folder_list.parent.glob("uncommitted/*"):
        os.utime(note, (long_ago, long_ago))
    graph.rebuild()

    assert store.uncommitted() == []
    assert not store.original(left.document, left.sha256).exists()


def test_a_forecast_counts_types_unsupported_files_and_scans_and_changes_nothing(graph, write, tmp_path):
    from PIL import Image

    for name in ("a.txt", "b.TXT", "film.mp4", "Thumbs.db", "$RECYCLE.BIN/c.txt", "broken.pdf"):
        write(name, FERRY)
    Image.effect_noise((200, 300), 50).save(tmp_path / "scan.pdf")

    forecast = graph.forecast(tmp_path)

    assert [(each.type, each.documents, each.pages) for each in forecast.types] == [
        (".txt", 2, 0),
        (".pdf", 1, 1),
    ]
    assert forecast.outcomes == {"added": 3, "failed": 1}
    assert (forecast.unsupported, forecast.scans) == (
        [str(tmp_path / "film.mp4")],
        {str(tmp_path / "scan.pdf"): 1},
    )
    assert forecast.seconds > 0 and forecast.cost == 0
    assert graph.documents() == graph.failures() == graph.folders() == []


def test_sync_reads_again_what_an_earlier_version_read_and_keeps_the_tags(
    graph, write, tmp_path, monkeypatch
):
    graph.ingest(write("a.txt", FERRY).parent)
    graph.tag("a.txt", add="boats")
    monkeypatch.setattr("evigraph.extraction.VERSION", 10**6)

    assert changes(graph.sync()) == {"a.txt": "updated"}
    assert graph.document("a.txt").tags == ["boats"]
