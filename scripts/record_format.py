"""Makes a backup with every kind of node, for the test that every later release must still restore it.

    python scripts/record_format.py tests/graph/formats/NAME.zip

The documents, and the people in them, are fictional. Its keys open nothing but this backup.
"""

import io
import runpy
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock
from zipfile import ZipFile

from evigraph.api import Evigraph
from evigraph.api.worker.runner import run_queued_uploads
from evigraph.graph.schema import LABELS
from evigraph.ingest import inbox, pipeline
from evigraph.ingest.sources.uploads import Upload

VENDORS = Path(__file__).parent.parent / "tests" / "vendors.py"
MEMBER = "Ida Voss"
DOCUMENTS = {
    "charter.md": "# Project Heron Charter\n\nAuthor: Maria Ortiz\nDate: 3 March 2025\n\n"
    "The budget for Project Heron is €4.2 million. Dr. Maria T. Ortiz works at Acme Corporation.\n",
    "minutes.md": "# Board minutes\n\nDate: 9 July 2025\n\n"
    "Project Heron has a budget of €5.1M. The board has read the Project Heron Charter. "
    "Maria Ortiz reports to John Smith. Acme Corp is based in Kiel.\n",
    "broken.pdf": "This is no PDF.",
}
LAST_DOCUMENT = (
    "# Crane Policy\n\nDate: 4 August 2025\n\nProject Osprey has a budget of €900,000. "
    "Project Heron has a budget of €6M. Staff must file a lifting plan. A lifting plan must be signed. "
    "The deadline for Project Osprey is 30 June 2026. It follows the Harbour Safety Policy and ISO 9001. "
    "Total cost of ownership (TCO) decides. The crane runs on Windows 11, and the staff use the iPhone.\n\n"
    "| Item | Cost |\n|---|---|\n| Crane | €700,000 |\n| Rails | €200,000 |\n"
)
REPORT = "// Titles\n// Of the documents.\nMATCH (d:Document {workspace: $workspace}) RETURN d.title AS title"


def fill(graph: Evigraph, folder: Path, webhook: str) -> None:
    graph.set_provider_key(MEMBER, "gpt", "stand-in-key")
    graph.add_channel(webhook, MEMBER, kind="webhook", name="hook")
    graph.subscribe(MEMBER, events=["document_added", "contradiction"])
    graph.schedule_digest("weekly", MEMBER, zone="Europe/Berlin")
    files = [(name, io.BytesIO(text.encode())) for name, text in DOCUMENTS.items()]
    inbox.submit(graph._graph, graph.settings, MEMBER, files, {"force": False})
    run_queued_uploads(graph._graph.database, graph.settings, threading.Event())
    graph.ingest(webhook)  # which fails, as it serves no page
    graph.tag("charter.md", ["approved"])
    graph.assign_reviewer("charter.md", MEMBER)
    graph.split_entity("Maria Ortiz", "John Smith")
    graph.save_report("titles", REPORT)
    graph.ask("Who wrote the Project Heron Charter?")
    graph.share_research(graph.research("What are the risks?", scope="quick").id)
    graph.panel("What do cranes cost?", models=["gpt", "glm"])
    graph.run_alerts()
    (folder / "plan.md").write_text(LAST_DOCUMENT, encoding="utf-8")
    with mock.patch.object(pipeline, "cross_reference"):  # as if stopped, which leaves its buckets
        graph.ingest(Upload("plan.md", folder / "plan.md"))


def record(graph: Evigraph, folder: Path, target: Path) -> None:
    key = graph.create_key(graph.add_member(MEMBER, "editor").id)
    with webhook() as address:
        fill(graph, folder, address)
    rows = graph.query("MATCH (n {workspace: $workspace}) UNWIND labels(n) AS label RETURN DISTINCT label")
    if missing := set(LABELS) - {row["label"] for row in rows}:
        sys.exit(f"Make `fill` give these too: {', '.join(sorted(missing))}")
    graph.db_backup(target, only=target.stem)
    with ZipFile(target, "a") as archive:
        archive.comment = key.secret.encode()


@contextmanager
def webhook() -> Iterator[str]:
    class Accepting(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Accepting) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook"
        server.shutdown()


def main(target: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        runpy.run_path(str(VENDORS))["running"]() as vendors,
        Evigraph(target.stem, home=f"{folder}/home", extractor="local", **vendors.settings) as graph,
    ):
        try:
            record(graph, Path(folder), target)
        finally:
            if not graph.settings.neo4j_uri:
                graph.db_stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
