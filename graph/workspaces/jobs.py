"""The record of long work. It holds ids, names and outcomes, and never a document's text."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ...core.choices import choose
from ...core.errors import NotFoundError
from ...core.ids import make_id, workspace_id
from ..database import Graph, Row
from ..paging import Page, read_page


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class OutcomeStatus(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REMOVED = "removed"
    FAILED = "failed"


@dataclass(frozen=True)
class JobProgress:
    stage: str
    done: int
    total: int | None


@dataclass(frozen=True)
class Job:
    """An ingest that a member has asked for. It is done even if some documents failed: see `outcomes`.

    `attempts` is above 1 if it was resumed after a restart.
    """

    id: str
    kind: Literal["ingest"]
    state: JobState
    member: str
    files: list[str]
    progress: JobProgress | None
    outcomes: dict[str, int]
    error: str | None
    cancel_requested: bool
    attempts: int
    created: datetime.datetime
    started: datetime.datetime | None
    finished: datetime.datetime | None


@dataclass(frozen=True)
class JobOutcome:
    """What became of one document. `file` is the upload that held it."""

    file: str
    document: str
    document_id: str
    status: OutcomeStatus
    error: str | None
    warnings: list[str]


def create_job(graph: Graph, id: str, member: str, files: Sequence[str], home: str) -> Job:
    """Queue a job. `home` tells which installation holds its files."""
    properties = {"id": id, "kind": "ingest", "member": member, "files": list(files), "home": home}
    graph.record("jobs/create", properties=properties, workspace_id=workspace_id(graph.workspace))
    return read_job(graph, id)


def read_job(graph: Graph, id: str) -> Job:
    rows = graph.read("jobs/by_id", ids=[id])
    if not rows:
        raise NotFoundError(f"The workspace {graph.workspace} has no job {id}. List the jobs.")
    return _job(rows[0])


def list_jobs(graph: Graph, state: str | None, offset: int, limit: int) -> Page[Job]:
    """List the jobs, the newest first."""
    state = choose(JobState, state, "state").value if state else None
    page = read_page(graph, "jobs/list", offset, limit, state=state)
    return page.holding([_job(row) for row in graph.read("jobs/by_id", ids=[each["id"] for each in page])])


def list_outcomes(graph: Graph, id: str, status: str | None, offset: int, limit: int) -> Page[JobOutcome]:
    status = choose(OutcomeStatus, status, "status").value if status else None
    page = read_page(graph, "jobs/outcomes", offset, limit, id=read_job(graph, id).id, status=status)
    return page.holding([_outcome(row) for row in page])


def cancel_job(graph: Graph, id: str) -> Job:
    """End a queued job at once, and a running one at its next step. One that has ended stays as it is."""
    graph.record("jobs/cancel", id=id)
    return read_job(graph, id)


def unfinished_jobs(graph: Graph, home: str) -> list[tuple[str, str]]:
    """List the workspace and id of each job that this home has yet to finish, the oldest first."""
    return [(row["workspace"], row["id"]) for row in graph.read("jobs/unfinished", home=home)]


def start_job(graph: Graph, id: str) -> Job | None:
    """Mark a job as running, and give it. None if it has been cancelled or deleted in the meantime."""
    return read_job(graph, id) if graph.record("jobs/start", id=id) else None


def report_progress(graph: Graph, id: str, progress: JobProgress) -> bool:
    """Whether the job is still wanted."""
    rows = graph.record("jobs/progress", id=id, **vars(progress))
    return bool(rows) and not rows[0]["cancel_requested"]


def add_outcomes(graph: Graph, id: str, outcomes: Sequence[tuple[str, JobOutcome]]) -> None:
    """Store what became of a job's documents. Each outcome comes with its document's key."""
    # A JSON Lines file can fail on several lines, each with its own error.
    rows = [
        vars(each)
        | {"id": make_id(id, each.document_id, each.error), "key": key, "status": each.status.value}
        for key, each in outcomes
    ]
    graph.record("jobs/add_outcomes", id=id, outcomes=rows)


def files_with_outcomes(graph: Graph, id: str) -> set[str]:
    return {row["file"] for row in graph.read("jobs/files_with_outcomes", id=id)}


def finish_job(graph: Graph, id: str, state: JobState, error: str | None = None) -> None:
    graph.record("jobs/finish", id=id, state=state.value, error=error)


def _outcome(row: Row) -> JobOutcome:
    typed: Row = {"status": OutcomeStatus(row["status"])}
    return JobOutcome(**row | typed)


def _job(row: Row) -> Job:
    job = row["job"]
    typed = {
        "state": JobState(job["state"]),
        "progress": job["progress"] and JobProgress(**job["progress"]),
        "outcomes": dict(job["outcomes"]),
    }
    return Job(**job | typed)
