"""Research that may outlast a call. Clients end one after as little as 60 s, whatever progress it reports."""

import secrets
import threading
import time
from pathlib import Path
from typing import Any

from filelock import FileLock

from ...core import progress
from ...core.errors import ConflictError
from ...graph.workspaces import researches
from ...graph.workspaces.researches import UNDER_WAY
from ...research.documents.brief import Brief
from ...research.documents.conducting import checked, conduct
from ...research.documents.sources import Sources
from ...research.saved.files import claimed, lock_of
from ..methods.combined import AllMethods
from ..worker.failures import explained

SECONDS_TO_WAIT = 45
SECONDS_BETWEEN_LOOKS = 0.25
JOB = "mcp"  # its lock is held for as long as the research is alive
CUT_OFF = "It was cut off. Ask for it again."
GOES_ON = "It is not done yet. Call get_research with this id, and do not start it again."


def start(client: AllMethods, brief: Brief, sources: Sources) -> str:
    """Begin a research in a thread of its own, and give its id."""
    graph, id, member = client._graph, secrets.token_hex(16), client._viewer.name
    brief, listener = checked(brief), progress.current_listener()
    alive = FileLock(lock_of(client.settings, id, JOB).lock_file, thread_local=False)

    def show_phase(task: progress.Task) -> None:
        listener(task)
        if not (task.done or task.finished):
            researches.set_phase(graph, id, task.description)

    def work() -> None:
        try:
            researches.start(graph, id)
            with progress.listening(show_phase):
                conduct(graph, client.settings, brief, sources, queued=id, member=member)
        except Exception as error:
            researches.fail(graph, id, explained(error, "research", id))
        finally:
            alive.release()

    alive.acquire()
    researches.create(graph, id, brief.instruction, scope=brief.scope.value, member=member)
    threading.Thread(target=work, daemon=True).start()
    return id


def fetch(client: AllMethods, id: str) -> dict[str, Any]:
    """Wait a while for a research. Give its report, or else how far it is."""
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while _is_under_way(client, id) and time.monotonic() < deadline:
        time.sleep(SECONDS_BETWEEN_LOOKS)
    record = researches.read(client._graph, id, client._viewer)
    if record.state == "failed":
        raise ConflictError(f"The research failed. {record.error}")
    if record.state in UNDER_WAY:
        return {"id": id, "state": record.state, "phase": record.phase, "next": GOES_ON}
    return {"id": id, "state": record.state, "report": client.render_research(id)}


def _is_under_way(client: AllMethods, id: str) -> bool:
    """Whether it still runs. If its process has ended, it is marked as failed first."""
    graph = client._graph
    record = researches.read(graph, id, client._viewer)
    if record.state in UNDER_WAY and Path(lock_of(client.settings, id, JOB).lock_file).exists():
        with claimed(client.settings, id, JOB) as is_abandoned:
            if is_abandoned and researches.read(graph, id).state in UNDER_WAY:
                researches.fail(graph, id, CUT_OFF)
    return record.state in UNDER_WAY
