import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evigraph.api.server.app import create_app
from evigraph.api.worker.uploads import run_upload


@pytest.fixture
def page(write):
    folder = write("site/ferry.txt", "The ferry leaves at noon.").parent
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://ana:hunter2@127.0.0.1:{server.server_port}/ferry.txt"
        server.shutdown()


def test_a_members_url_reaches_loopback_only_where_the_operator_allows_it(
    app, join, page, tmp_path, snapshot
):
    editor = join("editor")
    refused = editor.finished(editor.post("/v1/urls", json={"urls": [page]}).json()["id"])
    assert refused["outcomes"] == {"failed": 1}
    assert "private or loopback" in editor.items("/documents", status="failed")[0]["error"]

    service = app.state.service
    settings = service.settings.model_copy(update={"allowed_addresses": "127.0.0.1", "home": tmp_path})
    allowed = join("editor", editor.graph, create_app(service.database, settings))
    job = allowed.post("/v1/urls", json={"urls": [page]}).json()["id"]
    run_upload(allowed.app.state.service.workspace(editor.member.workspace), job, threading.Event())

    assert [(each["name"], each["status"]) for each in editor.items("/documents")] == [("ferry.txt", "ready")]
    assert "hunter2" not in "".join(snapshot(editor.graph))


def test_a_path_is_never_taken_for_a_url(join, write):
    editor, path = join("editor"), write("private.txt", "The safe's code is 1234.")

    for text in (str(path), path.as_uri(), "drive:abc"):
        assert editor.post("/v1/urls", json={"urls": [text]}).status_code == 422
