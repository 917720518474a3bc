"""Finished reports, as files in the home."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces import researches
from ...graph.workspaces.researches import ResearchRecord
from ...ingest.store import write_whole
from .report import ResearchReport

REPORT = TypeAdapter(ResearchReport)


@dataclass(frozen=True)
class Research(ResearchRecord):
    report: ResearchReport | None = None  # once it is completed
    is_cached: bool = False  # the same was asked before, of the same content


def file_of(settings: Settings, id: str, ending: str = "json") -> Path:
    return settings.workspace_folder / "research" / f"{id}.{ending}"


def keep(graph: Graph, settings: Settings, id: str, report: ResearchReport, digest: str | None) -> None:
    write_whole(file_of(settings, id), REPORT.dump_json(report))
    documents = [source.document_id for source in report.sources]
    if not researches.complete(
        graph, id, digest, documents, [each.id for each in report.findings if each.id]
    ):
        file_of(settings, id).unlink(missing_ok=True)


def read_research(graph: Graph, settings: Settings, id: str) -> Research:
    """A saved report outlasts its sources, and marks those that have gone."""
    record = researches.read(graph, id)
    if record.state != "completed":
        return Research(**vars(record))
    report = REPORT.validate_json(file_of(settings, record.id).read_bytes())
    rows: list[dict[str, Any]] = graph.read(
        "documents/checksums", ids=[each.document_id for each in report.sources]
    )
    present = {(row["id"], row["sha256"]) for row in rows}
    sources = [
        replace(each, is_removed=(each.document_id, each.sha256) not in present) for each in report.sources
    ]
    return Research(**vars(record), report=replace(report, sources=sources))


def delete_research(graph: Graph, settings: Settings, id: str) -> None:
    record = researches.read(graph, id)
    for file in file_of(settings, record.id).parent.glob(f"{record.id}.*"):
        file.unlink(missing_ok=True)
    researches.delete(graph, record.id)
