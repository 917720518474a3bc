"""Saved research of either kind: its node, its file and its cost, put together for one viewer."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from ...core.errors import ForbiddenError, NotFoundError
from ...core.settings import Settings
from ...core.text import shortened
from ...graph.database import Graph
from ...graph.paging import Page
from ...graph.workspaces import researches
from ...graph.workspaces.researches import THE_OPERATOR, ResearchRecord, Viewer
from ...ingest.store import write_whole
from ...providers.gemini.ledger import Ledger
from ...providers.vendors.audit import cost_of_research
from ..documents.report import ResearchReport
from ..panel import store
from ..panel.privacy import for_others
from ..panel.record import Panel
from .files import delete_files, file_of, lock_of

REPORT = TypeAdapter(ResearchReport)
LONGEST_TITLE = 120


@dataclass(frozen=True)
class Research(ResearchRecord):
    report: ResearchReport | None = None  # of research on documents, once it is completed
    is_cached: bool = False  # the same was asked before, of the same content
    panel: Panel | None = None  # of a panel, in every state


def keep(graph: Graph, settings: Settings, id: str, report: ResearchReport, digest: str | None) -> None:
    write_whole(file_of(settings, id), REPORT.dump_json(report))
    documents = [source.document_id for source in report.sources]
    if not researches.complete(
        graph, id, digest, documents, [each.id for each in report.findings if each.id]
    ):
        file_of(settings, id).unlink(missing_ok=True)


def read_research(graph: Graph, settings: Settings, id: str, viewer: Viewer = THE_OPERATOR) -> Research:
    """A saved report outlasts its sources, and marks those that have gone."""
    [record] = described(settings, [researches.read(graph, id, viewer)])
    if record.kind == "panel":
        return Research(**vars(record), panel=_panel(graph, settings, record, viewer))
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


def list_research(
    graph: Graph,
    settings: Settings,
    viewer: Viewer,
    offset: int,
    limit: int,
    kind: str | None,
    favourites: bool,
) -> Page[ResearchRecord]:
    page = researches.list_records(graph, viewer, offset, limit, kind, favourites)
    return page.holding(described(settings, page.items))


def changeable(graph: Graph, id: str, viewer: Viewer) -> ResearchRecord:
    """Research on documents belongs to the workspace, and a panel to whoever asked for it."""
    record = researches.read(graph, id, viewer)
    if record.kind == "panel" and not viewer.owns(record):
        raise ForbiddenError(f"Only {record.member or 'the operator'} may change this research.")
    return record


def delete_research(graph: Graph, settings: Settings, id: str, viewer: Viewer = THE_OPERATOR) -> None:
    record = changeable(graph, id, viewer)
    with lock_of(settings, record.id):
        delete_files(settings, record.id)
        researches.delete(graph, record.id)


def described(settings: Settings, records: list[ResearchRecord]) -> list[ResearchRecord]:
    costs = cost_of_research(Ledger(settings.home, settings.workspace), [each.id for each in records])
    return [replace(_titled(settings, each), cost=costs[each.id]) for each in records]


def _titled(settings: Settings, record: ResearchRecord) -> ResearchRecord:
    if record.kind == "panel":
        # One whose deletion was cut off has no file. It is still listed, to be deleted again.
        with suppress(NotFoundError):
            panel = store.read(settings, record.id)
            return replace(record, instruction=panel.prompt, title=panel.title)
    return replace(record, title=shortened(record.instruction, LONGEST_TITLE))


def _panel(graph: Graph, settings: Settings, record: ResearchRecord, viewer: Viewer) -> Panel:
    panel = store.read(settings, record.id)
    if not viewer.owns(record):
        panel = for_others(panel)
    quotes = [quote for claim in panel.claims for quote in claim.evidence]
    rows = graph.read("researches/passages", ids=[each.passage for each in quotes]) if quotes else []
    texts = {row["id"]: row["text"] for row in rows}
    for each in quotes:
        each.is_removed = texts.get(each.passage, "")[each.start : each.end] != each.quote
    return panel
