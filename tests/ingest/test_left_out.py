"""What was not meant for the graph stays out of it, however the folder is read."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from evigraph.api import NotFoundError, UsageError
from evigraph.ingest import pipeline
from evigraph.ingest.sources.files import discover

FERRY, BRIDGE, TRAM = "The ferry leaves at noon.", "The bridge is closed.", "The tram is late."
SAFE = "The safe is open."


def names(graph):
    return sorted(each.name for each in graph.documents())


def test_no_link_in_a_folder_is_followed(graph, write, tmp_path, caplog):
    outside, kept = write("outside/secret.txt", SAFE), write("e/a.txt", FERRY)
    (tmp_path / "e/out.txt").symlink_to(outside)
    (tmp_path / "e/in.txt").symlink_to(write("e/.hidden.txt", SAFE))
    (tmp_path / "e/folder").symlink_to(outside.parent)
    graph.ingest(tmp_path / "e", write("e/hr/b.txt", BRIDGE).parent)
    assert names(graph) == ["a.txt", "b.txt"] and "out.txt, which is a link" in caplog.text

    write("e/c.txt", TRAM)
    write("outside/b.txt", SAFE)
    kept.unlink()
    kept.symlink_to(outside)
    (tmp_path / "e/hr").rename(tmp_path / "away")
    (tmp_path / "e/hr").symlink_to(outside.parent)
    graph.sync()

    assert not any("safe" in hit.text for hit in graph.search("safe", mode="keyword"))


def test_environments_are_passed_over_by_their_name_or_their_mark(write, tmp_path):
    for name in (
        "a.txt",
        "venv/lib/site-packages/b.py",
        "tools/c.py",
        "tools/pyvenv.cfg",
        "x/site-packages/d.py",
    ):
        write(name, "Some words.")

    assert [each.name for each in discover([tmp_path])] == ["a.txt"]


def test_a_folders_excludes_hold_wherever_its_files_are_reached_from(graph, write, tmp_path):
    for name in ("e/hr/pay.private.txt", "e/hr/deep/pay.txt", "e/it/notes.md", "e/top.private.txt"):
        write(name, SAFE)
    write("e/hr/a.txt", FERRY)
    write("e/it/b.txt", BRIDGE)
    e = tmp_path / "e"
    graph.ingest(e / "it", exclude="*.md")
    graph.ingest(e, exclude=["*.private.*", "/hr/deep"])

    graph.ingest(e / "hr")
    graph.ingest(e)
    refused = [each for each in graph.ingest(*e.iterdir(), e / "hr/deep") if each.error]
    with pytest.raises(UsageError, match="among the excludes"):
        graph.sync(e / "hr/deep")
    graph.forget_folder(e / "it")
    graph.sync()
    graph.ingest(e.rename(tmp_path / "moved"))

    assert names(graph) == ["a.txt", "b.txt"]
    assert [each.name for each in refused if "--force" in each.error] == ["top.private.txt", "deep"]
    graph.ingest(tmp_path / "moved/top.private.txt", force=True)
    assert "top.private.txt" in names(graph)


def test_an_inner_folder_keeps_the_excludes_of_one_that_is_forgotten(graph, write, tmp_path):
    graph.ingest(write("e/hr/a.txt", FERRY).parent)
    graph.ingest(tmp_path / "e", exclude="*.private.*")
    graph.forget_folder(tmp_path / "e")
    write("e/hr/pay.private.txt", SAFE)

    graph.sync()

    assert (names(graph), [each.exclude for each in graph.folders()]) == (["a.txt"], [("*.private.*",)])


def test_a_removed_document_stays_out_of_sync_under_any_name_until_it_is_ingested(graph, write, tmp_path):
    write("a.txt", FERRY)
    secret = write("secret.txt", SAFE)
    graph.ingest(tmp_path)
    graph.remove(secret)

    graph.sync()
    secret = secret.rename(tmp_path / "renamed.txt")
    graph.sync()
    secret.write_text("The safe is open wide.")
    graph.sync()
    assert names(graph) == ["a.txt"]

    graph.ingest(secret)
    secret.write_text("The safe is shut.")
    assert [each.status for each in graph.sync()] == ["unchanged", "updated"]


def test_what_a_research_does_not_keep_comes_back_with_no_sync_or_retry(graph, write, tmp_path):
    graph.ingest(write("followed/a.txt", FERRY).parent)
    inside, outside = write("followed/b.txt", BRIDGE), write("other/c.txt", TRAM).parent
    failing = write("other/d.txt", "")

    graph.research("Summarise", inside, outside, keep=False, scope="quick")
    failing.write_text(SAFE)
    graph.sync()
    graph.retry()

    assert (names(graph), len(graph.folders())) == (["a.txt"], 1)


def test_a_watch_obeys_new_excludes_and_ends_with_its_last_folder(graph, write, tmp_path):
    first, second = write("one/a.txt", FERRY).parent, write("two/b.txt", BRIDGE).parent
    outcomes = graph.watch(first, second, interval=0.01)
    assert {next(outcomes).name, next(outcomes).name} == {"a.txt", "b.txt"}

    graph.sync(first, exclude="*.private.*")
    graph.forget_folder(second)
    for name in ("one/a.private.txt", "two/c.txt", "one/z.txt"):
        write(name, f"{name} is here.")
    assert next(outcomes).name == "z.txt"

    graph.forget_folder(first)
    assert (list(outcomes), names(graph)) == ([], ["a.txt", "b.txt", "z.txt"])


def test_a_watch_ends_when_its_workspace_is_deleted(graph, write, tmp_path):
    write("a.txt", FERRY)
    outcomes = graph.watch(tmp_path, interval=0.01)
    next(outcomes)

    graph.delete_workspace(graph.settings.workspace)
    write("b.txt", BRIDGE)

    with pytest.raises(NotFoundError, match="was deleted"):
        next(outcomes)
    assert graph.settings.workspace not in [each.name for each in graph.workspaces()]
    assert not graph.settings.workspace_folder.exists()


@pytest.mark.parametrize("is_made_anew", [False, True])
def test_an_ingest_under_way_does_not_bring_a_deleted_workspace_back(graph, write, monkeypatch, is_made_anew):
    graph.ingest(write("a.txt", FERRY))
    has_begun, is_deleted, read = threading.Event(), threading.Event(), pipeline._read

    def read_late(*given):
        monkeypatch.undo()
        has_begun.set()
        assert is_deleted.wait(300)
        return read(*given)

    monkeypatch.setattr(pipeline, "_read", read_late)
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(graph.ingest, write("e/secret.txt", SAFE).parent)
        assert has_begun.wait(300)
        graph.delete_workspace(graph.settings.workspace)
        if is_made_anew:
            graph.ingest(write("b.txt", BRIDGE))
        is_deleted.set()
        with pytest.raises(NotFoundError, match="was deleted"):
            running.result()

    assert (graph.settings.workspace in [each.name for each in graph.workspaces()]) == is_made_anew
    assert (names(graph), graph.folders()) == (["b.txt"] * is_made_anew, [])
    stored = [file for file in graph.settings.workspace_folder.rglob("*") if file.is_file()]
    assert not any(b"safe" in file.read_bytes() for file in stored)


def test_a_password_is_masked_in_the_graph_and_in_the_home_and_that_is_said(graph, write, texts_kept):
    script = write("deploy.sh", "export DB_PASSWORD=quarnwick\n\nssh deploy@db.corp.test ./start")

    [outcome] = graph.ingest(script)

    assert "masked" in outcome.warnings[0]
    assert "DB_PASSWORD=********" in graph.search("deploy", 1)[0].text
    assert "quarnwick" not in texts_kept(graph)
    assert [each.status for each in graph.ingest(script)] == ["unchanged"]


def test_nothing_in_a_home_that_others_may_enter_is_open_to_them(open_elsewhere, write, tmp_path):
    home = tmp_path / "home"
    earlier = write("home/files/old/copy.original", SAFE)
    for folder in (home, home / "files", earlier.parent):
        folder.chmod(0o755)
    graph = open_elsewhere(home=home)

    graph.ingest(write("a.txt", FERRY))
    graph.search("ferry", mode="keyword")

    def is_open(file):
        return all(each.stat().st_mode & 0o044 for each in (file, *file.parents) if each.is_relative_to(home))

    files = [file for file in home.rglob("*") if file.is_file() and file.suffix != ".lock"]
    assert len(files) > 4 and list(filter(is_open, files)) == []
