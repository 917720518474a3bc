import threading

from evigraph.api.worker.uploads import run_upload
from evigraph.api.workspace import Workspace


def test_the_page_keeps_both_files_of_one_name_unless_told_to_replace(visit):
    editor = visit(role="editor")
    graph = editor.graph
    workspace = Workspace(graph._graph.database, graph.settings, graph.settings.workspace)

    def upload(text, **fields):
        sent = {"data": {"csrf": editor.csrf} | fields, "files": {"files": ("minutes.txt", text.encode())}}
        job = editor.post("/uploads", headers={"Accept": "application/json"}, **sent).json()["job"]
        run_upload(workspace, job, threading.Event())
        page = editor.page("/uploads", job=job).text()
        return page, sorted(each.name for each in graph.documents())

    upload("The board met in 2025.")
    page, names = upload("The board met in 2026.")
    assert names == ["minutes (2).txt", "minutes.txt"] and "Kept as minutes (2).txt" in page
    assert upload("The board met in 2026.")[1] == names

    assert upload("The board met twice in 2025.", replace="true")[1] == names
    assert graph.search("twice", 1, mode="keyword")[0].document == "minutes.txt"


def test_a_file_with_a_password_in_it_cannot_be_downloaded(visit, write):
    reader = visit(role="reader")
    reader.graph.ingest(write("deploy.sh", "export DB_PASSWORD=zorblatt"))

    assert (
        "passwords" in reader.page(f"/documents/{reader.graph.documents()[0].id}/original", status=403).text()
    )


def test_the_environment_in_a_dropped_folder_is_passed_over(visit):
    editor = visit(role="editor")
    files = [
        ("files", (name, b"Some words.")) for name in ("app/notes.txt", "app/venv/lib/site-packages/a.py")
    ]

    editor.post("/uploads", data={"csrf": editor.csrf}, files=files)

    assert editor.graph.cancel_job(editor.graph.jobs().items[0].id).files == ["app/notes.txt"]
