"""The list of documents, and the changes that people make to one."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from ....core.extraction import Kind
from ....graph.documents.choices import choices
from ....graph.documents.listing import DocumentStatus, list_documents, listed_document, require_stored
from ....graph.paging import DEFAULT_ROWS
from ....graph.workspaces.jobs import Job
from ....ingest.removal import remove_listed
from ....insights.alerts.rules import checked_tags
from ...rest.guard import EDITOR, READER, CallersWorkspace
from ...rest.parameters import Id, Offset
from ...workspace import Workspace
from ..forms import blame
from ..guard import page_router
from ..links import url
from ..parameters import Blank, MaybeDate, MaybeKind, MaybeWords
from ..rendering import redirect, render
from .uploads import upload_terms

router = page_router()
Field = Annotated[str, Form(max_length=2000)]
JOBS_SHOWN = 3


def running_jobs(workspace: Workspace) -> list[Job]:
    return [job for state in ("running", "queued") for job in workspace.jobs(state, limit=JOBS_SHOWN)]


@router.get("/documents", openapi_extra=READER)
def documents(
    request: Request,
    workspace: CallersWorkspace,
    name: MaybeWords = None,
    status: Annotated[DocumentStatus | None, Blank] = None,
    tag: MaybeWords = None,
    kind: MaybeKind = None,
    since: MaybeDate = None,
    offset: Offset = 0,
) -> Response:
    filters = {"name": name, "status": status, "tag": tag, "kind": kind, "since": since}
    return render(
        request,
        "documents/list.html",
        documents=list_documents(workspace.graph, **filters, offset=offset, limit=DEFAULT_ROWS),
        filters=filters,
        tags=choices(workspace.graph).tags,
        kinds=list(Kind),
        statuses=list(DocumentStatus),
        running=running_jobs(workspace),
        **upload_terms(workspace),
    )


@router.post("/documents/{id}/details", openapi_extra=EDITOR)
def edit(
    request: Request,
    workspace: CallersWorkspace,
    id: Id,
    tags: Field = "",
    kind: Field = "",
    reviewer: Field = "",
) -> Response:
    document = listed_document(workspace.graph, require_stored(workspace.graph, id))
    # A kind that is left as it was inferred must not become a decision.
    corrected = {} if kind == document.kind else {"kind": kind or None}
    with blame("tags"):
        wanted = checked_tags([tag for tag in tags.split(",") if tag.strip()])
    with blame("reviewer"):
        workspace.decide_upkeep(id, corrected | {"reviewer": reviewer.strip() or None})
    if tags.strip() != ", ".join(document.tags):  # one from elsewhere may itself hold a comma
        workspace.tag(id, wanted, [tag for tag in document.tags if tag not in wanted])
    return redirect(request, url(f"/documents/{id}"), "Saved.")


@router.post("/documents/{id}/reviewed", openapi_extra=EDITOR)
def mark_reviewed(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    workspace.mark_reviewed(require_stored(workspace.graph, id))
    return redirect(request, url(f"/documents/{id}"), "Marked as reviewed. Its age now counts from today.")


@router.post("/documents/{id}/replaces", openapi_extra=EDITOR)
def decide_on_versions(
    request: Request,
    workspace: CallersWorkspace,
    id: Id,
    old: Annotated[Id, Form()],
    decision: Annotated[Literal["supersede", "separate", "undo"], Form()] = "supersede",
) -> Response:
    older, newer = (require_stored(workspace.graph, each) for each in (old, id))
    if decision == "separate":
        workspace.separate_versions(older, newer)
    else:
        workspace.supersede(older, newer, undo=decision == "undo")
    return redirect(request, url(f"/documents/{id}"), "Saved. Answers use the current version.")


@router.post("/documents/{id}/remove", openapi_extra=EDITOR)
def remove(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    name = listed_document(workspace.graph, id).name
    remove_listed(workspace.graph, workspace.settings, id)
    workspace.refresh_matrices()
    return redirect(request, url("/documents"), f"Removed {name}.")
