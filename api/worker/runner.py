"""Takes a home's jobs one at a time, the oldest first, in a thread of the serving process."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from filelock import FileLock, Timeout

from ...core.errors import EvigraphError
from ...core.settings import Settings
from ...graph.database import Database, Graph
from ...graph.workspaces.jobs import unfinished_jobs
from ...ingest.inbox import delete_orphans, home_id
from ...providers.tasks.files import clear_orphans
from ..workspace import Workspace
from .lanes import run_in_lanes
from .uploads import run_upload

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS = 5
SECONDS_TO_STOP = 5


class JobRunner:
    """Calls `work` in a thread, again and again. It does all that waits, until its event is set."""

    def __init__(
        self,
        name: str,
        database: Database,
        settings: Settings,
        work: Callable[[Database, Settings, threading.Event], None],
    ) -> None:
        self._name, self._database, self._settings, self._work = name, database, settings, work
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._settings.home / "files").mkdir(exist_ok=True)  # for workers to mount
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Stop the thread. A job under way stays `running`, and the next server of this home resumes it."""
        self._stopping.set()
        self.wake()
        self._thread.join(SECONDS_TO_STOP)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                # Several servers may share a home. To the one with the lock, `running` means cut off.
                with FileLock(self._settings.home / f"{self._name}.lock", timeout=0):
                    self._work(self._database, self._settings, self._stopping)
            except Timeout:
                pass
            except (EvigraphError, OSError) as error:
                logger.warning("The jobs have to wait. %s", error)
            except Exception:
                logger.exception("The jobs have to wait, because of a fault in evigraph:")
            self._woken.wait(SECONDS_BETWEEN_LOOKS)


def run_queued_uploads(database: Database, settings: Settings, stopping: threading.Event) -> None:
    def run(workspace: str, id: str) -> None:
        run_upload(Workspace(database, settings, workspace), id, stopping)

    unfinished = partial(unfinished_jobs, Graph(database, settings.workspace), home_id(settings))
    delete_orphans(settings, {id for _, id in unfinished()})
    clear_orphans(settings)
    run_in_lanes(settings, unfinished, run, stopping)
