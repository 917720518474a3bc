"""Ingests the uploads or URLs of one job, and keeps its record up to date."""

import logging
import threading
import time

from ...core import progress
from ...core.ids import document_id
from ...core.logs import fields
from ...graph.database import Graph
from ...graph.workspaces import jobs
from ...graph.workspaces.jobs import Job, JobOutcome, JobProgress, JobState, OutcomeStatus
from ...ingest.inbox import Inbox
from ...ingest.leftovers import forget_uncommitted
from ...ingest.pipeline import Outcome
from ...ingest.removal import remove_unfinished
from ...ingest.sources.uploads import Upload
from ...ingest.sources.urls import Url
from ..workspace import Workspace
from .failures import explained

logger = logging.getLogger(__name__)
# A job that itself brings the server down must not do so for ever.
MOST_ATTEMPTS = 5
SECONDS_BETWEEN_REPORTS = 0.25


class _Interrupted(BaseException):
    """Ends a job. It is no Exception, so that nothing on the way takes it for a failure and goes on."""


def run_upload(workspace: Workspace, id: str, stopping: threading.Event) -> None:
    """Run a job. If Neo4j is down, this raises, and the job and its files stay for another attempt."""
    graph, inbox = workspace.graph, Inbox.of(workspace.settings, id)
    if job := jobs.start_job(graph, id):
        recorder = _Recorder(graph, id, inbox.sources(graph, workspace.settings, job.files), stopping)
        state, error = _ingest(workspace, job, inbox, recorder)
        if state is not JobState.DONE and stopping.is_set():
            return recorder.flush()
        if error:
            recorder.fail_the_rest(error)
        recorder.flush()
        if state is not JobState.DONE:
            keys = [each.key for each in recorder.uploads]
            remove_unfinished(graph, workspace.settings, keys)
            forget_uncommitted(graph, workspace.settings, keys)
        jobs.finish_job(graph, id, state, error)
        logger.info("A job has ended.", extra=fields(job=id, workspace=graph.workspace, state=state))
    return inbox.delete()


def _ingest(
    workspace: Workspace, job: Job, inbox: Inbox, recorder: "_Recorder"
) -> tuple[JobState, str | None]:
    options = inbox.options()
    if job.cancel_requested:
        return JobState.CANCELLED, None
    if options is None:
        return JobState.FAILED, "The server no longer has the uploaded files. Upload them again."
    if job.attempts > MOST_ATTEMPTS:
        return JobState.FAILED, f"The job was cut off {MOST_ATTEMPTS} times. Upload its files again."
    try:
        with progress.listening(recorder.report):
            workspace.ingest(*recorder.uploads, **options, on_outcome=recorder.add)
    except _Interrupted:
        return JobState.CANCELLED, None
    except Exception as error:
        return JobState.FAILED, explained(error, "job", job.id, "Upload the files again.")
    return JobState.DONE, None


class _Recorder:
    def __init__(self, graph: Graph, id: str, uploads: list[Upload | Url], stopping: threading.Event) -> None:
        self._graph, self._id, self.uploads, self._stopping = graph, id, uploads, stopping
        self._by_key = {upload.key: upload for upload in uploads}
        self._unsaved: list[tuple[str, JobOutcome]] = []
        self._reported_at = 0.0
        self._thread = threading.current_thread()

    def add(self, outcome: Outcome) -> None:
        upload = self._by_key.get(outcome.key) or next(
            each for each in self.uploads if outcome.key.startswith(f"{each.key}#")
        )
        id, status = document_id(self._graph.workspace, outcome.key), OutcomeStatus(outcome.status)
        warnings = list(outcome.warnings)
        if isinstance(upload, Upload) and upload.kept_as and outcome.key == upload.key:
            warnings.append(f"Kept as {upload.kept_as}, as another document has its name.")
        recorded = JobOutcome(upload.name, outcome.name, id, status, outcome.error, warnings)
        self._unsaved.append((outcome.key, recorded))

    def fail_the_rest(self, error: str) -> None:
        self.flush()
        settled = jobs.files_with_outcomes(self._graph, self._id)
        for upload in self.uploads:
            if upload.name not in settled:
                self.add(Outcome(upload.file_name, upload.key, "failed", error))

    def flush(self) -> None:
        if self._unsaved:
            jobs.add_outcomes(self._graph, self._id, self._unsaved)
            self._unsaved = []

    def report(self, task: progress.Task) -> None:
        """Record the progress, and interrupt a job that is to end. Only its own thread can be interrupted."""
        if threading.current_thread() is not self._thread:
            return
        is_due = time.monotonic() - self._reported_at > SECONDS_BETWEEN_REPORTS
        if is_due or task.done in (0, task.total):
            self._reported_at = time.monotonic()
            self.flush()
            reached = JobProgress(task.description, task.done, task.total)
            is_wanted = jobs.report_progress(self._graph, self._id, reached)
            if not task.finished and (self._stopping.is_set() or not is_wanted):
                raise _Interrupted
