"""Runs the panels that members have asked for, each in a thread, so that a slow model holds up no other."""

import logging
import threading

from ...core.errors import EvigraphError
from ...core.settings import Settings
from ...graph.database import Database, Graph
from ...graph.workspaces import researches
from ...ingest.inbox import home_id
from ...research.panel.driving import drive
from ..workspace import Workspace

logger = logging.getLogger(__name__)
PANELS_AT_A_TIME = 16


class PanelThreads:
    """Starts a thread for each panel that waits. If the server dies, the next one takes them up."""

    def __init__(self) -> None:
        self._running: set[str] = set()

    def __call__(self, database: Database, settings: Settings, stopping: threading.Event) -> None:
        for name, id in researches.unfinished(
            Graph(database, settings.workspace), home_id(settings), "panel"
        ):
            if id not in self._running and len(self._running) < PANELS_AT_A_TIME:
                self._running.add(id)
                workspace = Workspace(database, settings, name)
                threading.Thread(target=self._run, args=[workspace, id], name="panel", daemon=True).start()

    def _run(self, workspace: Workspace, id: str) -> None:
        try:
            drive(workspace.graph, workspace.settings, id)
        except (EvigraphError, OSError) as error:
            logger.warning("The research %s has to wait. %s", id, error)
        finally:
            self._running.discard(id)
