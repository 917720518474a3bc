"""Queues and runs members' research. It waits as a file in the home, so that a restart resumes it."""

import secrets
import threading
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter

from ...core import progress
from ...core.errors import BusyError, EvigraphError
from ...core.settings import Settings
from ...graph.database import Database, Graph
from ...graph.documents.catalogue import Filters
from ...graph.workspaces import researches
from ...ingest.inbox import home_id
from ...ingest.options import IngestOptions
from ...ingest.sources.urls import Url
from ...ingest.store import write_whole
from ...research.documents.brief import Brief
from ...research.documents.conducting import checked, conduct
from ...research.documents.sources import Sources
from ...research.saved.files import file_of
from ..workspace import Workspace
from .failures import explained
from .lanes import run_in_lanes

MOST_ATTEMPTS = 3
MOST_QUEUED = 100


@dataclass(frozen=True)
class Order:
    brief: Brief
    urls: list[str]
    filters: Filters
    keep: bool
    max_cost: float | None

    @property
    def sources(self) -> Sources:
        urls = [Url(address, is_guarded=True) for address in self.urls]
        return Sources(urls, self.filters, self.keep, IngestOptions(max_cost=self.max_cost))


_ORDER = TypeAdapter(Order)


def submit(workspace: Workspace, member: str, order: Order) -> str:
    graph, home, id = workspace.graph, home_id(workspace.settings), secrets.token_hex(16)
    brief = checked(order.brief)
    if sum(name == graph.workspace for name, _ in researches.unfinished(graph, home)) >= MOST_QUEUED:
        raise BusyError(f"The workspace has {MOST_QUEUED} researches waiting. Ask again when some are done.")
    write_whole(file_of(workspace.settings, id, "order"), _ORDER.dump_json(order))
    researches.create(graph, id, brief.instruction, scope=brief.scope.value, member=member, home=home)
    return id


def run_queued_research(database: Database, settings: Settings, stopping: threading.Event) -> None:
    waiting = partial(researches.unfinished, Graph(database, settings.workspace), home_id(settings))
    run_in_lanes(settings, waiting, lambda name, id: _run(Workspace(database, settings, name), id), stopping)


def _run(workspace: Workspace, id: str) -> None:
    """Run a queued research. If Neo4j is down, this raises, and the order stays for another attempt."""
    graph, file = workspace.graph, file_of(workspace.settings, id, "order")

    def show_phase(task: progress.Task) -> None:
        if not (task.done or task.finished):
            researches.set_phase(graph, id, task.description)

    try:
        if (attempts := researches.start(graph, id)) > MOST_ATTEMPTS:
            raise EvigraphError(f"The research was cut off {MOST_ATTEMPTS} times. Ask for it again.")
        if attempts:
            order = _ORDER.validate_json(file.read_bytes())
            member = researches.read(graph, id).member
            with progress.listening(show_phase):
                conduct(graph, workspace.settings, order.brief, order.sources, queued=id, member=member)
    except Exception as error:
        researches.fail(graph, id, explained(error, "research", id))
    file.unlink(missing_ok=True)
