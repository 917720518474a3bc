"""A workspace as GraphML, or as two CSV files in a ZIP file. Rows are streamed, so size is no matter."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from .. import cypher
from ..core.choices import choose
from ..core.errors import ConflictError, UsageError
from ..core.sheets import write_csv
from .database import Graph, Row
from .free_cypher import run_read_only

# Members, keys and jobs are left out, and so is all that only serves an index.
LABELS = ("Document", "Passage", "Table", "Finding", "Citation", "Mention", "Statement", "Entity", "Decision")
INDEX_PROPERTIES = {
    "embedding",
    "multilingual_embedding",
    "indexed",
    "sketch",
    "runs",
    "rule_share",
    "scope_words",
    "scope_names",
    "compared_by",
    "workspace_id",
    "sentence_starts",
    "empty_sections",
    "bucket",
    "buckets",
    "pending",
}
PATH_PROPERTIES = {"key", "parent", "document_key", "other_key", "folder"}
GRAPHML_TYPES = {bool: "boolean", int: "long", float: "double"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class ExportFormat(StrEnum):
    GRAPHML = "graphml"
    CSV = "csv"


ENDINGS = {".graphml": ExportFormat.GRAPHML, ".xml": ExportFormat.GRAPHML, ".zip": ExportFormat.CSV}


def export(graph: Graph, file: Path, format: str | None, with_paths: bool) -> None:
    chosen = choose(ExportFormat, format, "format") if format else ENDINGS.get(file.suffix.lower())
    if chosen is None:
        raise UsageError(f"Call the file {file.stem}.graphml, or {file.stem}.zip for its two CSV files.")
    if file.exists() and not _is_replaceable(file):
        raise ConflictError(f"{file} exists, and is no earlier export. Give the export another name.")
    contents = _Contents(graph, INDEX_PROPERTIES if with_paths else INDEX_PROPERTIES | PATH_PROPERTIES)
    draft = file.with_name(f"{file.name}.draft")
    try:
        (_write_graphml if chosen is ExportFormat.GRAPHML else _write_zip)(contents, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _is_replaceable(file: Path) -> bool:
    if not file.is_file():
        return False
    if zipfile.is_zipfile(file):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
            return archive.namelist() == ["nodes.csv", "relationships.csv"]
    with file.open("rb") as content:
        start = content.read(200)
    return not start or b'<key id="node_id" for="node"' in start


class _Contents:
    """A workspace's rows, read twice, as both formats name every property before the first row."""

    def __init__(self, graph: Graph, hidden: set[str]) -> None:
        self._graph, self._hidden = graph, sorted(hidden)
        self.node_types = _types(self.nodes(), {"id": "string", "labels": "string"})
        self.relationship_types = _types(
            self.relationships(), dict.fromkeys(("start", "type", "end"), "string")
        )

    def nodes(self) -> Iterator[Row]:
        for row in self._rows("export/nodes"):
            yield {"labels": ":".join(sorted(row["labels"])), **dict(row["properties"])}

    def relationships(self) -> Iterator[Row]:
        for row in self._rows("export/relationships"):
            yield {**dict(row.pop("properties")), **row}

    def _rows(self, query: str) -> Iterator[Row]:
        return run_read_only(self._graph, cypher.load(query), {"labels": LABELS, "hidden": self._hidden})


def _types(rows: Iterator[Row], first: dict[str, str]) -> dict[str, str]:
    seen: dict[str, set[str]] = {}
    for row in rows:
        for name, value in row.items():
            seen.setdefault(name, set()).add(GRAPHML_TYPES.get(type(value), "string"))
    mixed = {name: "double" if types == {"long", "double"} else "string" for name, types in seen.items()}
    return first | {name: min(seen[name]) if len(seen[name]) == 1 else mixed[name] for name in sorted(seen)}


def _write_zip(contents: _Contents, file: Path) -> None:
    parts = {
        "nodes.csv": (contents.node_types, contents.nodes()),
        "relationships.csv": (contents.relationship_types, contents.relationships()),
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (columns, rows) in parts.items():
            with io.TextIOWrapper(archive.open(name, "w", force_zip64=True), "utf-8", newline="") as text:
                write_csv(text, [list(columns)])
                write_csv(text, ([_flat(row.get(column)) for column in columns] for row in rows))


def _write_graphml(contents: _Contents, file: Path) -> None:
    with file.open("w", encoding="utf-8") as text:
        text.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        text.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for kind, types in (("node", contents.node_types), ("edge", contents.relationship_types)):
            for name, type in types.items():
                text.write(f'<key id="{kind}_{name}" for="{kind}" attr.name="{name}" attr.type="{type}"/>\n')
        text.write('<graph edgedefault="directed">\n')
        for row in contents.nodes():
            _write_element(text, "node", {"id": row.pop("id")}, row)
        for row in contents.relationships():
            _write_element(text, "edge", {"source": row.pop("start"), "target": row.pop("end")}, row)
        text.write("</graph>\n</graphml>\n")


def _write_element(text: TextIO, kind: str, attributes: dict[str, str], properties: Row) -> None:
    text.write(f"<{kind} {' '.join(f'{name}={quoteattr(value)}' for name, value in attributes.items())}>")
    for name, value in properties.items():
        written = json.dumps(value) if isinstance(value, bool) else str(_flat(value))
        text.write(f'<data key="{kind}_{name}">{escape(_NOT_IN_XML.sub("", written))}</data>')
    text.write(f"</{kind}>\n")


def _flat(value: Any) -> Any:
    """Write a list as JSON, since neither format has lists."""
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list) else value
