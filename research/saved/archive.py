"""Saved research of either kind: its node, its file and its cost, put together for one viewer."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from ...core.errors import ForbiddenError, NotFoundError
from ...core.settings import Settings
from ...core.text import shortened
from ...graph.database import Graph
from ...graph.documents.catalogue import passage_texts
from ...graph.paging import Page
from ...graph.workspaces import researches
from ...graph.workspaces.researches import THE_OPERATOR, ResearchRecord, Viewer
from ...ingest.store import write_whole
from ...ingest.withdrawal import with_copies
from ...ingest.withdrawal.changes import Change
from ...ingest.withdrawal.panels import keep_evidence
from ...ingest.withdrawal.reports import withdraw_from_report
from ...providers.llm.audit import cost_of_research
from ...providers.llm.ledger import Ledger
from ..documents.report import ResearchReport
from ..panel import store
from ..panel.privacy import for_others
from ..panel.record import Panel
from ..panel.store import PANEL
from .files import delete_files, file_of, lock_of

REPORT = TypeAdapter(ResearchReport)
LONGEST_TITLE = 120


@dataclass(frozen=True)
class Research(ResearchRecord):
    report: ResearchReport | None = None  # of research on documents, once it is completed
    is_cached: bool = False  # the same was asked before, of the same content
    panel: Panel | None = None  # of a panel, in every state


def keep(graph: Graph, settings: Settings, id: str, report: ResearchReport, digest: str | None) -> None:
    file, documents = file_of(settings, id), [source.document_id for source in report.sources]
    write_whole(file, REPORT.dump_json(report))
    if not researches.complete(
        graph, id, digest, documents, [each.id for each in report.findings if each.id]
    ):
        return file.unlink(missing_ok=True)
    with lock_of(settings, id), suppress(FileNotFoundError):  # a source may have gone while it was written
        return write_whole(file, REPORT.dump_json(_report(graph, settings, id)))


def whole_report(graph: Graph, settings: Settings, digest: str) -> tuple[str | None, ResearchReport | None]:
    """The id and report of an earlier research on the same, unless something has been withdrawn from it."""
    if id := researches.with_digest(graph, digest):
        report = _report(graph, settings, id)
        if not any(each.is_withdrawn for each in report.sources):
            return id, report
    return None, None


def read_research(graph: Graph, settings: Settings, id: str, viewer: Viewer = THE_OPERATOR) -> Research:
    [record] = described(settings, [researches.read(graph, id, viewer)])
    if record.kind == "panel":
        return Research(**vars(record), panel=_panel(graph, settings, record, viewer))
    return Research(
        **vars(record), report=_report(graph, settings, record.id) if record.state == "completed" else None
    )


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
    plain = PANEL.dump_python(panel, mode="json")
    documents = {each.document_id for claim in panel.claims for each in claim.evidence}
    texts = {id: "\n".join(passage_texts(graph, id).values()) for id in documents}
    keep_evidence(plain, lambda quote: quote["quote"] in texts[quote["document_id"]])
    return PANEL.validate_python(plain)


def _report(graph: Graph, settings: Settings, id: str) -> ResearchReport:
    """Load a report, without what rests on a source that has gone or changed since it was read."""
    plain = json.loads(file_of(settings, id).read_bytes())
    rows = graph.read("documents/checksums", ids=[each["document_id"] for each in plain["sources"]])
    present, changes = {row["id"]: row["sha256"] for row in rows}, {}
    for source in plain["sources"]:
        document, sha256 = source["document_id"], source["sha256"]
        if present.get(document) == sha256:
            source["is_removed"] = False
        elif not source["is_removed"]:
            after, now = "\n".join(passage_texts(graph, document).values()), present.get(document)
            changes[document] = Change(document, sha256, None, now and document, now, after)
    if changes:
        withdraw_from_report(graph, plain, with_copies(graph, changes))
    return REPORT.validate_python(plain)
