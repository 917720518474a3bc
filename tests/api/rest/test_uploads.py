import json
import shutil
import threading

import pytest
from fastapi.testclient import TestClient

from evigraph.api.server.app import create_app
from evigraph.api.worker import uploads
from evigraph.graph.workspaces import jobs
from evigraph.ingest import pipeline
from evigraph.ingest.inbox import Inbox

FERRY = "The ferry leaves at noon."


@pytest.fixture
def editor(join):
    return join("editor")


@pytest.fixture
def idle(join, app, tmp_path):
    """A client of a server, with a home of its own, that has not begun to take jobs."""
    service = app.state.service
    return join(
        "editor", app=create_app(service.database, service.settings.model_copy(update={"home": tmp_path}))
    )


@pytest.fixture
def after_first_commit(monkeypatch):
    """Commits each document by itself, and calls the given function once the first is in."""

    def arrange(action):
        commit, waiting = pipeline._commit, [action]

        def commit_then_act(*arguments, **options):
            outcomes = commit(*arguments, **options)
            while waiting:
                waiting.pop()()
            return outcomes

        monkeypatch.setattr(pipeline, "PASSAGES_A_TRANSACTION", 1)
        monkeypatch.setattr(pipeline, "_commit", commit_then_act)

    return arrange


def inbox_of(client, job):
    workspace = client.app.state.service.workspace(client.member.workspace)
    return Inbox.of(workspace.settings, job)


def statuses(client):
    return {each["name"]: each["status"] for each in client.items("/documents")}


def test_an_upload_can_be_followed_searched_tagged_and_removed(editor, settings, files_holding, snapshot):
    job = editor.submit({"note.txt": "The zeppelin leaves at noon."})

    stream = editor.get(f"/v1/jobs/{job}/events")
    events = [json.loads(line[5:]) for line in stream.text.splitlines() if line.startswith("data:")]
    assert stream.headers["content-type"].startswith("text/event-stream")
    assert (events[-1]["state"], events[-1]["outcomes"]) == ("done", {"added": 1})
    assert events[-1]["progress"]["done"] == events[-1]["progress"]["total"]
    assert [each.key for each in editor.graph.documents()] == ["upload:note.txt"]

    [hit] = editor.post("/v1/search", json={"query": "zeppelin", "mode": "keyword"}).json()["hits"]
    address = f"/v1/documents/{hit['document_id']}"
    assert editor.patch(f"{address}/tags", json={"add": ["travel"]}).json()["tags"] == ["travel"]
    assert [editor.read("/documents", tag=tag)["total"] for tag in ("travel", "other")] == [1, 0]

    assert editor.delete(address).status_code == 204
    assert editor.get(address).status_code == 404
    assert "zeppelin" not in "".join(snapshot(editor.graph))
    assert files_holding(settings.home, "zeppelin") == []


def test_the_same_name_replaces_and_the_same_bytes_under_another_name_are_no_move(editor, write):
    editor.upload({"a.txt": FERRY})

    assert editor.upload({"a.txt": FERRY, "b.txt": FERRY})["outcomes"] == {"added": 1, "unchanged": 1}
    assert editor.graph.ingest(write("c.txt", FERRY))[0].status == "added"
    assert editor.upload({"a.txt": "The ferry leaves at one."})["outcomes"] == {"updated": 1}
    assert list(statuses(editor)) == ["a.txt", "b.txt", "c.txt"]


def test_a_failed_upload_is_listed_with_its_cause_until_it_is_mended_or_removed(editor):
    job = editor.upload({"good.txt": FERRY, "empty.txt": "", "bad.pdf": "no PDF"})

    assert (job["state"], job["outcomes"]) == ("done", {"added": 1, "failed": 2})
    bad, empty = editor.items("/documents", status="failed")
    assert empty["error"] == "It is empty."
    assert [each["file"] for each in editor.items(f"/jobs/{job['id']}/outcomes", status="failed")] == [
        "bad.pdf",
        "empty.txt",
    ]

    editor.upload({"empty.txt": "Now it has words.", "good.txt": ""})
    editor.delete(f"/v1/documents/{bad['id']}")

    assert statuses(editor) == {"empty.txt": "ready", "good.txt": "failed"}
    assert editor.items("/documents", name="good")[0]["passages"] == 1  # its last good version


def test_a_json_lines_upload_holds_records_which_a_later_one_can_drop(editor):
    first, second = (json.dumps({"id": id, "text": f"Record {id} is about ferries."}) for id in "ab")

    editor.upload({"notes.jsonl": f"{first}\n{second}\nnot JSON"})
    assert statuses(editor) == {"a": "ready", "b": "ready", "notes.jsonl": "failed"}

    assert editor.upload({"notes.jsonl": first})["outcomes"] == {"removed": 1, "unchanged": 1}
    assert [each.key for each in editor.graph.documents()] == ["upload:notes.jsonl#a"]
    assert statuses(editor) == {"a": "ready"}


def test_a_files_name_is_never_taken_for_a_path(editor, write):
    private = write("private.txt", "The safe's code is 1234.")

    editor.upload({str(private): FERRY})

    assert private.read_text() == "The safe's code is 1234."
    assert [hit.text for hit in editor.graph.search("safe ferry", mode="keyword")] == [FERRY]


def test_no_reply_shows_a_path_on_the_server_and_no_path_is_taken_for_a_document(editor, write):
    path = write("memo.md", "# Memo\n\nAuthor: Maria Ortiz\n\nMaria Ortiz reports to John Smith.")
    editor.graph.ingest(path)

    replies = [editor.get(f"/v1/{each}") for each in ("documents", "entities", "findings")]
    replies.append(editor.post("/v1/search", json={"query": "Ortiz"}))
    replies.append(editor.post("/v1/ask", json={"question": "Who does Maria Ortiz report to?"}))

    assert replies[-1].json()["citations"][0]["document_id"] == replies[0].json()["items"][0]["id"]
    assert str(path.parent) not in "".join(reply.text for reply in replies)
    for narrowing in ({"folder": str(path.parent)}, {"document_ids": [str(path)]}):
        assert editor.post("/v1/search", json={"query": "Ortiz", **narrowing}).status_code == 422


def test_two_files_of_one_name_are_refused_as_one_would_be_lost(editor):
    reply = editor.post("/v1/uploads", files=[("files", ("a.txt", "One.")), ("files", ("a.txt", "Two."))])

    assert reply.status_code == 422
    assert editor.items("/jobs") == []


def test_a_queued_job_is_cancelled_at_once_and_its_files_are_deleted(idle, tmp_path, files_holding):
    job = idle.submit({"note.txt": FERRY})
    assert files_holding(tmp_path, FERRY)

    assert idle.post(f"/v1/jobs/{job}/cancel").json()["state"] == "cancelled"
    assert files_holding(tmp_path, FERRY) == []


def test_a_running_job_that_is_cancelled_keeps_what_it_committed_and_nothing_else(
    idle, tmp_path, after_first_commit, files_holding, monkeypatch
):
    monkeypatch.setattr(pipeline, "DOCUMENTS_FOR_A_FIRST_PASS", 2)  # so both are searchable by then
    job = idle.submit({"a.txt": FERRY, "b.txt": "The airship leaves at one."})
    after_first_commit(lambda: idle.post(f"/v1/jobs/{job}/cancel"))

    with TestClient(idle.app):
        ended = idle.finished(job)

    assert (ended["state"], ended["outcomes"]) == ("cancelled", {"added": 1})
    assert list(statuses(idle)) == ["a.txt"]
    assert files_holding(tmp_path, "airship") == []


def test_a_job_that_a_shutdown_cuts_off_is_resumed_by_the_next_server(idle, after_first_commit):
    job = idle.submit({"a.txt": FERRY, "b.txt": "The airship leaves at one."})
    stopping = threading.Event()
    after_first_commit(stopping.set)
    uploads.run_upload(idle.app.state.service.workspace(idle.member.workspace), job, stopping)
    assert (idle.read(f"/jobs/{job}")["state"], list(statuses(idle))) == ("running", ["a.txt"])

    with TestClient(idle.app):
        ended = idle.finished(job)

    assert (ended["state"], ended["attempts"], ended["outcomes"]) == ("done", 2, {"added": 2})
    assert not inbox_of(idle, job).folder.exists()


def test_a_job_that_cannot_be_resumed_fails_and_so_does_each_of_its_files(idle):
    lost, crashing = idle.submit({"lost.txt": FERRY}), idle.submit({"crashing.txt": FERRY})
    shutil.rmtree(inbox_of(idle, lost).folder)
    for _ in range(uploads.MOST_ATTEMPTS):
        jobs.start_job(idle.graph._graph, crashing)

    with TestClient(idle.app):
        assert [idle.finished(job)["state"] for job in (lost, crashing)] == ["failed", "failed"]

    causes = {each["name"]: each["error"] for each in idle.items("/documents", status="failed")}
    assert "no longer has the uploaded files" in causes["lost.txt"]
    assert "cut off 5 times" in causes["crashing.txt"]
