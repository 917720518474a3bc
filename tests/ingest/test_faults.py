"""After each fault, the graph and the stored files are those of a run that nothing disturbed."""

import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from evigraph.api import NotFoundError, StorageError
from evigraph.graph import derived
from evigraph.graph.crossref.pending import cross_reference
from evigraph.graph.database import Graph
from evigraph.graph.documents import writing
from evigraph.ingest import jobs, pipeline, pool
from evigraph.ingest.sources.files import discover
from evigraph.ingest.store import Store
from evigraph.providers.local import ranking

# The command, which gets a signal in the midst of its second transaction.
SIGNALLED = """
import os, signal, sys
from evigraph.api.cli import main
from evigraph.graph import derived
from evigraph.ingest import pipeline

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
signals, extend = [int(sys.argv.pop()), 0], derived.extend
pipeline.PASSAGES_A_TRANSACTION = 1
derived.extend = lambda *given: (extend(*given), os.kill(os.getpid(), signals.pop()))
main()
"""


def minutes(number):
    return (
        f"# Minutes {number}\n\nDate: {number % 28 + 1} May 2025\n\n"
        f"Ana Ruiz works at Acme Corp. Ana Ruiz reports to John Smith. Acme Corp is based in Lisbon. "
        f"The budget for Project Heron is €{number % 3 + 1} million."
    )


def stored_files(graph):
    folder = Store(graph.settings.home, graph.settings.workspace).folder_list.parent
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minutes")
    for number in range(3):
        (folder / f"{number}.md").write_text(minutes(number), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def state(snapshot):
    return lambda graph: (snapshot(graph), stored_files(graph))


@pytest.fixture(scope="module")
def undisturbed(open_workspace, folder, state):
    graph = open_workspace("faults", workers=1)
    graph.ingest(folder)
    assert graph.report("contradictions")
    return state(graph)


@pytest.fixture
def graph(open_workspace, undisturbed):
    """Empty, and with the name of the undisturbed workspace, as ids are made from that."""
    graph = open_workspace("faults", workers=1)
    with suppress(NotFoundError):
        graph.delete_workspace("faults")
    return graph


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="It needs signals.")
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_command_that_is_killed_or_interrupted_is_resumed_without_running_a_model_again(
    graph, folder, state, undisturbed, monkeypatch, name, status
):
    variables = {"HOME": str(graph.settings.home), "WORKSPACE": "faults", "EXTRACTOR": "fast", "WORKERS": "1"}
    # It returns only when the workers have ended too, as they share the command's standard error.
    stopped = subprocess.run(
        [sys.executable, "-P", "-c", SIGNALLED, "ingest", folder, "--json", str(getattr(signal, name).value)],
        env=os.environ | {f"EVIGRAPH_{setting}": value for setting, value in variables.items()},
        capture_output=True,
        text=True,
        check=False,
    )

    assert (stopped.returncode, "Traceback" in stopped.stderr) == (status, False)
    assert json.loads(stopped.stdout)["name"] == "0.md"
    assert [each.name for each in graph.documents()] == ["0.md"]
    monkeypatch.delattr(ranking, "load_encoder")
    assert jobs.prepare(*discover([folder / "1.md"]), graph.settings, None).embeddings
    assert [each.status for each in graph.ingest(folder)] == ["unchanged", "added", "added"]
    assert state(graph) == undisturbed


@pytest.mark.long
def test_a_killed_worker_costs_one_file_which_the_next_run_adds(
    graph, folder, state, undisturbed, monkeypatch
):
    call = pool.Worker.call

    def killed_at_the_last(worker, work, seconds):
        if work.args[-1].name == "2.md":
            worker._process.kill()
        return call(worker, work, seconds)

    with monkeypatch.context() as patch:
        patch.setattr(pool.Worker, "call", killed_at_the_last)
        assert [each.name for each in graph.ingest(folder) if each.error] == ["2.md"]

    assert [each.status for each in graph.ingest(folder)] == ["unchanged", "unchanged", "added"]
    assert state(graph) == undisturbed


def test_an_update_that_is_stopped_just_after_its_commit_keeps_nothing_of_the_old_version(
    graph, folder, state, undisturbed, monkeypatch
):
    def save_and_stop(*given):
        writing.save(*given)
        raise KeyboardInterrupt

    (folder / "0.md").write_text("Withdrawn.", encoding="utf-8")
    graph.ingest(folder)
    (folder / "0.md").write_text(minutes(0), encoding="utf-8")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pipeline, "save", save_and_stop)
        graph.ingest(folder)

    assert {each.status for each in graph.ingest(folder)} == {"unchanged"}
    assert state(graph) == undisturbed


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the size of another process's files.")
def test_a_full_disk_stops_the_run_with_its_cause_and_blames_no_document(
    graph, folder, state, undisturbed, monkeypatch
):
    call = pool.Worker.call

    def with_little_room(worker, work, seconds):
        process = psutil.Process(worker._process.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (room, before[1]))
        try:
            return call(worker, work, seconds)
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, before)

    with monkeypatch.context() as patch:
        patch.setattr(pool.Worker, "call", with_little_room)
        for room, file in ((10, "json"), (1000, "model-cache.sqlite")):  # noqa: B007 - read by the worker's call
            with pytest.raises(StorageError, match=f"{file} cannot be written.*disk is full"):
                graph.ingest(folder / "0.md")

    assert [each.status for each in graph.ingest(folder)] == ["added"] * 3
    assert state(graph) == undisturbed


def test_a_document_that_is_removed_while_it_is_ingested_lands_with_its_files(
    graph, folder, state, undisturbed, monkeypatch
):
    graph.ingest(folder)
    monkeypatch.setattr(pipeline, "save", lambda *given: (graph.remove("1.md"), writing.save(*given)))

    graph.ingest(folder / "1.md", force=True)

    assert state(graph) == undisturbed


@pytest.mark.parametrize("queries_before", [2, 6])
def test_a_document_that_is_removed_while_it_is_read_is_given_whole_or_not_at_all(
    graph, folder, monkeypatch, queries_before
):
    def remove_in_the_midst(read):
        graph.ingest(folder / "0.md")
        countdown, query = iter(range(queries_before, -1, -1)), Graph.read

        def counted(*given, **parameters):
            # The servers of other tests go on polling for jobs, on threads of their own.
            if threading.current_thread() is threading.main_thread() and next(countdown, None) == 0:
                graph.remove("0.md")
            return query(*given, **parameters)

        with monkeypatch.context() as patch:
            patch.setattr(Graph, "read", counted)
            return read()

    with suppress(NotFoundError):
        assert remove_in_the_midst(lambda: graph.document("0.md")).claims
    answer = remove_in_the_midst(lambda: graph.ask("Who does Ana Ruiz report to?"))
    assert (answer.answer, bool(answer.citations)) in [("John Smith", True), (None, False)]


def test_a_download_that_is_cut_leaves_the_last_version_until_it_is_whole(graph, serve, state):
    body = minutes(0).encode()
    lengths = [None, 40, None]
    server = serve(lambda request: request.reply(body[: lengths.pop()], Content_Length=str(len(body))))
    graph.ingest(f"{server.url}/minutes.md")
    whole = state(graph)

    [cut] = graph.ingest(f"{server.url}/minutes.md")
    assert (cut.status, graph.document("minutes.md").title) == ("failed", "Minutes 0")

    assert [each.status for each in graph.ingest(f"{server.url}/minutes.md")] == ["unchanged"]
    assert state(graph) == whole


@pytest.mark.long
def test_eight_writers_of_forty_documents_on_five_entities_give_the_graph_of_one(
    graph, folder, snapshot, monkeypatch
):
    # Links grow with the square of the findings, so few documents keep theirs.
    read = [jobs.prepare(each, graph.settings, None) for each in discover([folder])]
    read += [replace(each, extraction=replace(each.extraction, findings=())) for each in read * 13]
    documents = [replace(each, key=f"{n}.md", sha256=str(n)) for n, each in enumerate(read[:40])]
    attempts, extend = [], derived.extend
    monkeypatch.setattr(derived, "extend", lambda *given: (attempts.append(given), extend(*given)))

    def ingest(share):
        for document in share:
            writing.save(graph._graph, [document], {})
        cross_reference(graph._graph, graph.settings)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(ingest, [documents[start::8] for start in range(8)]))
    side_by_side = snapshot(graph)
    monkeypatch.undo()

    assert len(attempts) == 40  # a deadlock would have had one tried again
    assert sorted(each.name for each in graph.entities() if each.documents == 40) == [
        *("Acme Corp.", "Ana Ruiz", "John Smith", "Lisbon", "Project Heron")
    ]
    graph.rebuild()
    assert snapshot(graph) == side_by_side
