"""The first page."""

import datetime

from fastapi import Request, Response

from ....graph.documents.catalogue import DocumentSummary, summaries
from ....graph.documents.listing import DocumentStatus, list_documents
from ....graph.exploration.deadlines import coming_deadlines
from ....graph.exploration.disputes import list_disputes
from ....ingest.store import Store
from ....insights.health.results import Action
from ....insights.health.scores import summarise
from ...rest.guard import READER, CallersWorkspace
from ...workspace import Workspace
from ..examples import example_questions
from ..guard import page_router
from ..rendering import render
from .contradictions import View, view_of
from .documents import running_jobs
from .uploads import upload_terms

router = page_router()
SHOWN = 5
FILES_LOOKED_AT = 100  # during an ingest, the latest are not in the graph yet


@router.get("/", openapi_extra=READER)
def home(request: Request, workspace: CallersWorkspace) -> Response:
    graph, counts, running = workspace.graph, workspace.statistics(), running_jobs(workspace)
    failed = list_documents(graph, status=DocumentStatus.FAILED, offset=0, limit=1).total
    if not counts.documents:
        return render(request, "welcome.html", running=running, failed=failed, **upload_terms(workspace))
    return render(
        request,
        "home.html",
        counts=counts,
        running=running,
        failed=failed,
        suggestions=example_questions(workspace),
        newest=_newest(workspace),
        disputes=[each for each in list_disputes(graph) if view_of(each) is View.OPEN],
        deadlines=coming_deadlines(graph, datetime.date.today(), SHOWN),
        renewals=workspace.report_rows("renewals", {"limit": SHOWN}).rows,
        shown=SHOWN,
    )


@router.get("/home/health", openapi_extra=READER)
def health_at_a_glance(request: Request, workspace: CallersWorkspace) -> Response:
    """Apart from the page, which should not wait until every document is scored."""
    scores = workspace.health()
    wanting = [each for each in scores if each.action is not Action.NONE]
    return render(request, "home_health.html", summary=summarise(scores), wanting=wanting[:3])


def _newest(workspace: Workspace) -> list[tuple[DocumentSummary, datetime.datetime]]:
    """By the stored files, as the graph is the same whenever a document was added."""
    kept = Store(workspace.settings.home, workspace.settings.workspace).last_kept(FILES_LOOKED_AT)
    found = {each.id: each for each in summaries(workspace.graph, list(kept))}
    return [(found[id], moment) for id, moment in kept.items() if id in found][:SHOWN]
