"""Routes that upload files or name URLs, and follow the jobs that read them."""

import asyncio
from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import Depends, File, Form, HTTPException, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse
from pydantic import Field

from ...core.errors import EvigraphError
from ...graph.workspaces.jobs import Job
from ...graph.workspaces.members import Role
from ...ingest.inbox import submit, submit_urls
from ...ingest.sources.urls import LONGEST_URL
from .guard import EDITOR, READER, Caller, CallersWorkspace, Shared, guarded_router, needs
from .parameters import Body, Id

router = guarded_router("uploads")
MOST_FILES = 1000
MOST_URLS = 100
SECONDS_BETWEEN_EVENTS = 0.5
AGREEMENT = "Where the server has a Gemini key: agree, as an admin, that the text goes to Google."
# Without `format`, the interactive page offers text fields for them, and no file picker.
AS_FILES = {"items": {"type": "string", "format": "binary", "contentMediaType": "application/octet-stream"}}


class Urls(Body):
    urls: list[Annotated[str, Field(max_length=LONGEST_URL)]] = Field(min_length=1, max_length=MOST_URLS)
    force: bool = Field(default=False, description="Extract unchanged documents again.")
    password: str | None = Field(default=None, max_length=1000, description="For encrypted PDFs.")
    yes: bool = Field(default=False, description=AGREEMENT)
    max_cost: float | None = Field(default=None, ge=0, le=10**6, description="For Gemini, in US dollars.")


@router.post("/uploads", status_code=202, openapi_extra=needs(Role.EDITOR, takes_files=True))
def upload_files(
    service: Shared,
    workspace: CallersWorkspace,
    caller: Caller,
    response: Response,
    files: Annotated[list[UploadFile], File(min_length=1, max_length=MOST_FILES, json_schema_extra=AS_FILES)],
    force: Annotated[bool, Form(description="Extract unchanged documents again.")] = False,
    password: Annotated[str, Form(max_length=1000, description="For encrypted PDFs.")] = "",
    yes: Annotated[bool, Form(description=AGREEMENT)] = False,
    max_cost: Annotated[float | None, Form(ge=0, le=10**6, description="For Gemini, in US dollars.")] = None,
) -> Job:
    """Queues a job that ingests the files. A file replaces an earlier upload of the same name."""
    check_agreement(yes, caller.role)
    named = [(file.filename or "", file.file) for file in files]
    options = {"force": force, "password": password or None, "yes": yes, "max_cost": max_cost}
    job = submit(workspace.graph, workspace.settings, caller.name, named, options)
    service.runner.wake()
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return job


@router.post("/urls", status_code=202, openapi_extra=EDITOR)
def ingest_urls(
    service: Shared, workspace: CallersWorkspace, caller: Caller, response: Response, request: Urls
) -> Job:
    """Queues a job that fetches and ingests them. A private address fails, unless the operator allows it."""
    check_agreement(request.yes, caller.role)
    options = request.model_dump(exclude={"urls"})
    job = submit_urls(workspace.graph, workspace.settings, caller.name, request.urls, options)
    service.runner.wake()
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return job


def check_agreement(yes: bool, role: Role) -> None:
    if yes and role is not Role.ADMIN:
        raise HTTPException(403, "Only an admin can agree that the workspace's text goes to Google.")


def _job(workspace: CallersWorkspace, job_id: Id) -> Job:
    return workspace.job(job_id)


@router.get("/jobs/{job_id}/events", response_class=EventSourceResponse, openapi_extra=READER)
async def follow_job(workspace: CallersWorkspace, job: Annotated[Job, Depends(_job)]) -> AsyncIterable[Job]:
    """Stream the job as server-sent events: as it is now, and at each change, until it has finished."""
    # The one route that is asynchronous: forty watchers would otherwise hold every thread.
    yield job
    while not job.finished:
        await asyncio.sleep(SECONDS_BETWEEN_EVENTS)
        try:
            latest = await run_in_threadpool(workspace.job, job.id)
        except EvigraphError:
            return  # the status has been sent; a client that connects again is given the error
        if latest != job:
            job = latest
            yield job
