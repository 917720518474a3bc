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

from ..core.errors import BusyError, UsageError
from ..core.ids import make_id
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.workspaces import jobs
from ..graph.workspaces.jobs import Job, JobState
from .namesakes import keeping_both
from .sources.uploads import Upload, check_names
from .sources.urls import Url, check_url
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

    def sources(self, graph: Graph, settings: Settings, names: Sequence[str]) -> list[Upload | Url]:
        """List a job's sources. Names are settled only now, as an earlier job may have taken one."""
        request = self._request()
        if urls := request.get("urls"):
            return [Url(address, is_guarded=True) for address in urls]
        uploads = [Upload(name, self.folder / str(number)) for number, name in enumerate(names)]
        return [*(keeping_both(graph, settings, uploads) if request.get("keep_both") else uploads)]

    def options(self) -> dict[str, Any] | None:
        """Read the job's options, or None if its inbox is gone."""
        return {
            name: value for name, value in self._request().items() if name not in ("urls", "keep_both")
        } or None

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _request(self) -> dict[str, Any]:
        try:
            return json.loads((self.folder / "options.json").read_bytes())
        except (FileNotFoundError, ValueError):
            return {}


def submit(
    graph: Graph,
    settings: Settings,
    member: str,
    files: Sequence[tuple[str, BinaryIO]],
    options: Mapping[str, Any],
) -> Job:
    """Queue these files, each a name and its content. `options` are the ingest's, and `keep_both`."""
    names = [name for name, _ in files]
    check_names(names)
    return _queue(graph, settings, member, names, [content for _, content in files], options)


def submit_urls(
    graph: Graph, settings: Settings, member: str, addresses: Sequence[str], options: Mapping[str, Any]
) -> Job:
    """Queue a job for URLs. It gets their keys, and a login in one waits in the inbox, like a password."""
    urls = {Url(address).key: Url(address) for address in addresses}
    for url in urls.values():
        try:
            check_url(url)
        except UsageError as error:
            raise UsageError(f"{url.key}: {error}") from None
    request = {**options, "urls": [url.address for url in urls.values()]}
    return _queue(graph, settings, member, list(urls), [], request)


def _queue(
    graph: Graph,
    settings: Settings,
    member: str,
    names: Sequence[str],
    contents: Sequence[BinaryIO],
    options: Mapping[str, Any],
) -> Job:
    if jobs.list_jobs(graph, JobState.QUEUED, 0, 1).total >= MOST_QUEUED_JOBS:
        raise BusyError(f"{MOST_QUEUED_JOBS:,} jobs are queued already. Wait for some, or cancel them.")
    id = secrets.token_hex(16)
    Inbox.of(settings, id).fill(contents, options)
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
