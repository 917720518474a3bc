"""What is done by the clock: the scores, the alerts, the digests and their deliveries.

`serve` and `evigraph alerts run` both come here, and any number of them may do so at once.
"""

import datetime
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ..core.errors import DatabaseError, EvigraphError
from ..core.settings import Settings
from ..graph.database import RESTORING, Database, Graph, Row
from ..graph.workspaces import unfinished_work
from ..ingest.store import write_whole
from .alerts import announcing, deliveries, inbox
from .alerts.deliveries import Clock, real_time
from .digests.schedules import make_due_digests
from .health import scores

logger = logging.getLogger(__name__)
CHANNELS_AT_A_TIME = 8
# Uploads that follow each other within this time make one alert.
QUIET = datetime.timedelta(seconds=30)
# For what no event tells of: a deadline that has come near, or a merge that changes a report's rows.
BETWEEN_LOOKS = datetime.timedelta(minutes=10)


@dataclass(frozen=True)
class AlertRun:
    """How many alerts and digests were made, and how many deliveries were `sent` or `failed`.

    It `is_waiting` if it has left the events for the end of an ingest.
    """

    workspace: str
    alerts: int
    digests: int
    sent: int
    failed: int
    is_waiting: bool


def run(graph: Graph, settings: Settings, clock: Clock = real_time) -> AlertRun:
    """Make and send all the alerts and digests that are due in one workspace."""
    if graph.read("workspaces/state")[0]["restoring"]:
        raise DatabaseError(RESTORING.format(workspace=graph.workspace))
    try:
        is_settled = announcing.is_settled(graph, clock(), None)
        alerts = _announce(graph, settings, clock(), is_settled)
        digests = make_due_digests(graph, settings, clock())
    finally:
        sent, failed = send_due(graph, settings, clock)
    return AlertRun(graph.workspace, alerts, digests, sent, failed, not is_settled)


def send_due(graph: Graph, settings: Settings, clock: Clock) -> tuple[int, int]:
    """How many were sent, and how many failed. A dead channel holds up no other."""

    def send_in_order(ids: list[str]) -> list[bool | None]:
        outcomes = []
        for id in ids:
            outcomes.append(deliveries.deliver(graph, settings, id, clock()))
            if outcomes[-1] is False:  # the rest would only wait for the same dead server
                break
        return outcomes

    with ThreadPoolExecutor(CHANNELS_AT_A_TIME, thread_name_prefix="delivery") as threads:
        by_channel = threads.map(send_in_order, deliveries.due_deliveries(graph, clock()).values())
        outcomes = [outcome for each in by_channel for outcome in each]
    return outcomes.count(True), outcomes.count(False)


def _announce(graph: Graph, settings: Settings, now: datetime.datetime, is_settled: bool) -> int:
    if is_settled:
        _keep_up(graph, settings, now)
    return announcing.announce(graph, settings, now, only_research=not is_settled)


def _keep_up(graph: Graph, settings: Settings, now: datetime.datetime) -> None:
    """Refresh the scores once an hour, and when documents have come, so that a drop is told with them."""
    mark, hour = settings.workspace_folder / "scored", f"{now.astimezone(datetime.UTC):%Y-%m-%dT%H}".encode()
    is_recent = mark.exists() and mark.read_bytes() == hour
    if (is_recent and not graph.read("alerts/arrivals")[0]["first"]) or unfinished_work(graph):
        return
    inbox.delete_old(graph, now)
    if scores.refresh(graph, settings, now.astimezone().date()):
        write_whole(mark, hour)


class Schedule:
    """A server's. It is called every few seconds, and costs one query while there is nothing to do."""

    def __init__(self, clock: Clock = real_time) -> None:
        self._clock = clock
        self._looked: dict[str, datetime.datetime] = {}
        self._rests_until: dict[str, datetime.datetime] = {}

    def __call__(self, database: Database, settings: Settings, stopping: threading.Event) -> None:
        for work in Graph(database, settings.workspace).read("alerts/waiting", now=self._clock()):
            name = work["workspace"]
            if not stopping.is_set():
                self.serve(Graph(database, name), settings.model_copy(update={"workspace": name}), work)

    def serve(self, graph: Graph, settings: Settings, work: Row) -> None:
        """Make and send one workspace's alerts. A failure to make them stops no sending."""
        name, now = graph.workspace, self._clock()
        has_made = False
        if now >= self._rests_until.get(name, now):
            try:
                has_made = self._make(graph, settings, work, now)
            except Exception as error:
                self._rests_until[name] = now + BETWEEN_LOOKS
                is_fault = not isinstance(error, EvigraphError | OSError)
                logger.warning("The alerts of %s have to wait. %s", name, error, exc_info=is_fault)
        if has_made or work["has_deliveries"]:
            send_due(graph, settings, self._clock)

    def _make(self, graph: Graph, settings: Settings, work: Row, now: datetime.datetime) -> bool:
        made, looked = 0, self._looked.get(graph.workspace)
        if work["has_events"] or looked is None or now - looked >= BETWEEN_LOOKS:
            made += _announce(graph, settings, now, announcing.is_settled(graph, now, QUIET))
            self._looked[graph.workspace] = now
        if work["has_digests"]:
            made += make_due_digests(graph, settings, now)
        return bool(made)
