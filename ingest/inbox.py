"""Where a job's uploads wait. They are on disk before the job exists, and go only after it has ended."""

import json
import os
import secrets
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from ..core.errors import BusyError
from ..core.ids import document_id, make_id
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import stored_versions
from ..graph.workspaces import jobs
from ..graph.workspaces.jobs import Job, JobState
from .sources.uploads import Upload, check_names, in_upload
from .store import Store

MOST_QUEUED_JOBS = 1000
# A younger folder may belong to an upload that is still being written, and has no job yet.
SECONDS_BEFORE_ORPHANED = 3600


@dataclass(frozen=True)
class Inbox:
    folder: Path

    @classmethod
    def of(cls, settings: Settings, job: str) -> "Inbox":
        return cls(Store(settings.home, settings.workspace).inboxes / job)

    def fill(self, contents: Sequence[BinaryIO], options: Mapping[str, Any]) -> None:
        self.folder.mkdir(mode=0o700, parents=True)
        for number, content in enumerate(contents):
            with (self.folder / str(number)).open("wb") as file:
                shutil.copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())
        # Here and not in the graph, as they may hold a password.
        (self.folder / "options.json").write_text(json.dumps(options), encoding="utf-8")

    def uploads(self, names: Sequence[str]) -> list[Upload]:
        return [Upload(name, self.folder / str(number)) for number, name in enumerate(names)]

    def options(self) -> dict[str, Any] | None:
        """None if the inbox is gone."""
        try:
            return json.loads((self.folder / "options.json").read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def submit(
    graph: Graph,
    settings: Settings,
    member: str,
    files: Sequence[tuple[str, BinaryIO]],
    options: Mapping[str, Any],
) -> Job:
    """Queue these files, each a name and its content. `options` are arguments of the ingest."""
    names = [name for name, _ in files]
    check_names(names)
    if jobs.list_jobs(graph, JobState.QUEUED, 0, 1).total >= MOST_QUEUED_JOBS:
        raise BusyError(f"{MOST_QUEUED_JOBS:,} jobs are queued already. Wait for some, or cancel them.")
    id = secrets.token_hex(16)
    Inbox.of(settings, id).fill([content for _, content in files], options)
    return jobs.create_job(graph, id, member, names, home_id(settings))


def cancel(graph: Graph, settings: Settings, id: str) -> Job:
    job = jobs.cancel_job(graph, id)
    if job.state is JobState.CANCELLED:
        Inbox.of(settings, job.id).delete()
    return job


def home_id(settings: Settings) -> str:
    return make_id("home", str(settings.home))


def delete_orphans(settings: Settings, unfinished: set[str]) -> None:
    """The inboxes that a crash has left without a job, in every workspace."""
    for folder in Store.all_inboxes(settings.home):
        if folder.name not in unfinished and time.time() - folder.stat().st_mtime > SECONDS_BEFORE_ORPHANED:
            Inbox(folder).delete()


def forget_uncommitted(graph: Graph, settings: Settings, uploads: Sequence[Upload]) -> None:
    """What was read from these uploads, but did not reach the graph because the job ended first."""
    store = Store(settings.home, graph.workspace)
    committed = {version.key: version.sha256 for version in stored_versions(graph)}
    for key in {source.key for upload in uploads for source in in_upload(upload)}:
        store.forget(document_id(graph.workspace, key), keeping=committed.get(key, ""))
