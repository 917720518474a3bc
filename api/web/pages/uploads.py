"""Adding documents, and following them until they are read."""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import Depends, File, Form, Query, Request, Response, UploadFile
from fastapi.responses import JSONResponse

from ....core.errors import UsageError
from ....graph.paging import MOST_ROWS
from ....graph.workspaces.jobs import Job, JobOutcome
from ....graph.workspaces.members import Role
from ....ingest.consent import NOTICE
from ....ingest.inbox import submit, submit_urls
from ....ingest.sources.exclusion import NEVER_DOCUMENTS, is_excluded
from ....ingest.sources.source import LARGEST_FILE, MEGABYTE
from ....providers.llm.access import has_consent
from ...rest.guard import EDITOR, READER, Caller, CallersWorkspace, Shared, needs
from ...rest.jobs import MOST_FILES, MOST_URLS, check_agreement
from ...rest.parameters import Id
from ...workspace import Workspace
from ..errors import wants_json
from ..examples import example_files, example_questions
from ..guard import page_router
from ..links import url
from ..rendering import redirect, render

router = page_router()


def upload_terms(workspace: Workspace) -> dict[str, Any]:
    """What the template documents/drop.html needs."""
    settings = workspace.settings
    must_agree = settings.uses_gemini and not has_consent(settings)
    notice = NOTICE.format(workspace=settings.workspace) if must_agree else None
    return {"megabytes": min(settings.upload_megabytes, LARGEST_FILE // MEGABYTE), "consent": notice}


def _options(
    caller: Caller, password: Annotated[str, Form(max_length=1000)] = "", yes: Annotated[bool, Form()] = False
) -> dict[str, Any]:
    check_agreement(yes, caller.role)
    return {"password": password or None, "yes": yes}


Options = Annotated[dict[str, Any], Depends(_options)]


@router.post("/uploads", openapi_extra=needs(Role.EDITOR, takes_files=True))
def upload(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    options: Options,
    files: Annotated[list[UploadFile], File(min_length=1, max_length=MOST_FILES)],
    replace: Annotated[bool, Form()] = False,
) -> Response:
    named = [(file.filename or "", file.file) for file in files]
    named = [(name, file) for name, file in named if not _is_passed_over(PurePosixPath(name))]
    if not named:
        raise UsageError("These are installed packages or a system's own files, and no documents.")
    options = options | {"keep_both": not replace}
    return _follow(request, service, submit(workspace.graph, workspace.settings, caller.name, named, options))


@router.post("/uploads/examples", openapi_extra=EDITOR)
def load_examples(
    request: Request, service: Shared, workspace: CallersWorkspace, caller: Caller, options: Options
) -> Response:
    with ExitStack() as stack:
        # In a folder, so that none replaces someone's own upload of that name.
        named = [(f"examples/{file.name}", stack.enter_context(file.open("rb"))) for file in example_files()]
        job = submit(workspace.graph, workspace.settings, caller.name, named, options)
    return _follow(request, service, job)


@router.post("/uploads/urls", openapi_extra=EDITOR)
def fetch_urls(
    request: Request,
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    options: Options,
    urls: Annotated[str, Form()] = "",
) -> Response:
    if not 0 < len(urls.split()) <= MOST_URLS:
        raise UsageError(f"Give from 1 to {MOST_URLS} addresses, with spaces between them.")
    job = submit_urls(workspace.graph, workspace.settings, caller.name, urls.split(), options)
    return _follow(request, service, job)


@router.get("/uploads", openapi_extra=READER)
def progress(
    request: Request, workspace: CallersWorkspace, job: Annotated[list[Id], Query(max_length=100)]
) -> Response:
    jobs = [workspace.job(id) for id in job]
    is_done = all(each.finished for each in jobs)
    return render(
        request,
        "documents/uploads.html",
        jobs=[(each, _outcomes_by_file(workspace, each)) for each in jobs],
        is_done=is_done,
        suggestions=example_questions(workspace) if is_done else [],
    )


@router.post("/uploads/{id}/cancel", openapi_extra=EDITOR)
def cancel(request: Request, workspace: CallersWorkspace, id: Id) -> Response:
    workspace.cancel_job(id)
    return redirect(request, url("/uploads", job=id), "Cancelled. What has been read stays.")


def _is_passed_over(path: PurePosixPath) -> bool:
    """Whether it came with a folder, in which `ingest` would pass it over."""
    return any(is_excluded(PurePosixPath(part), NEVER_DOCUMENTS) for part in path.parts[1:])


def _follow(request: Request, service: Shared, job: Job) -> Response:
    service.runner.wake()
    if wants_json(request):
        return JSONResponse({"job": job.id})
    return redirect(request, url("/uploads", job=job.id))


def _outcomes_by_file(workspace: Workspace, job: Job) -> dict[str, list[JobOutcome]]:
    """An archive may hold more documents than are shown, and then its failures matter most."""
    failed = workspace.job_outcomes(job.id, "failed", limit=MOST_ROWS).items
    others = [each for each in workspace.job_outcomes(job.id, limit=MOST_ROWS) if each.status != "failed"]
    by_file = defaultdict(list)
    for outcome in [*failed, *others]:
        by_file[outcome.file].append(outcome)
    return by_file
