"""Records what this release stores, for the test that every later release must still open it.

    python scripts/record_format.py tests/graph/formats/NAME.json

The documents, and the people in them, are fictional.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from evigraph.api import Evigraph
from evigraph.ingest.sources.uploads import Upload

DOCUMENTS = {
    "charter.md": "# Project Heron Charter\n\nAuthor: Maria Ortiz\nDate: 3 March 2025\n\n"
    "The budget for Project Heron is €4.2 million. Dr. Maria T. Ortiz works at Acme Corporation.\n",
    "minutes.md": "# Board minutes\n\nDate: 9 July 2025\n\n"
    "Project Heron has a budget of €5.1M. The board has read the Project Heron Charter. "
    "Maria Ortiz reports to John Smith. Acme Corp is based in Kiel.\n",
}
# Dates are told from text by their type, which JSON would lose.
NODES = """
MATCH (n {workspace: $workspace})
RETURN labels(n) AS labels, properties(n) AS properties,
  [key IN keys(n) WHERE n[key] IS :: DATE] AS dates,
  [key IN keys(n) WHERE n[key] IS :: ZONED DATETIME] AS times
ORDER BY n.id
"""
RELATIONSHIPS = """
MATCH (a {workspace: $workspace})-[r]->(b)
RETURN a.id AS start, type(r) AS type, b.id AS end, properties(r) AS properties ORDER BY start, type, end
"""


def record(graph: Evigraph, folder: Path) -> dict[str, Any]:
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    graph.ingest(*(Upload(name, folder / name) for name in DOCUMENTS))
    graph.tag("charter.md", ["approved"])
    key = graph.create_key(graph.add_member("Ida Voss", "editor").id)
    home = graph.settings.home
    files = sorted(path for path in (home / "files").rglob("*") if path.is_file())
    return {
        "workspace": graph.settings.workspace,
        "schema": graph.query("MATCH (s:EvigraphSchema) RETURN s.version AS version")[0]["version"],
        "key": key.secret,
        "nodes": graph.query(NODES),
        "relationships": graph.query(RELATIONSHIPS),
        "files": {path.relative_to(home).as_posix(): path.read_text(encoding="utf-8") for path in files},
    }


def main(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Evigraph(target.stem, home=f"{folder}/home") as graph:
        try:
            recorded = record(graph, Path(folder))
        finally:
            graph.db_stop()
    target.write_text(json.dumps(recorded, default=str, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
