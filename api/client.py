"""The Python object. Each verb of the command line is a method here."""

import threading
from typing import Any, Self

from ..core.settings import load_settings
from ..graph import control
from ..graph.checkup import Check, check_up
from ..graph.database import Database, Graph
from ..graph.schema import open_database
from ..graph.server.process import ServerStatus
from ..graph.upgrade import finish_upgrade
from ..graph.workspaces import WorkspaceSummary, list_workspaces
from ..ingest.removal import remove_workspace
from ..providers.gemini.ledger import Ledger, Spending
from .methods.agent import Agent
from .methods.alerts import Alerts
from .methods.checking import Checking
from .methods.digests import Digests
from .methods.disputes import Disputes
from .methods.documents import Documents
from .methods.exploring import Exploring
from .methods.figures import Figures
from .methods.health import Health
from .methods.papers import Papers
from .methods.queries import Queries
from .methods.questions import Questions
from .methods.researching import Researching
from .methods.resolving import Resolving
from .methods.sources import Sources
from .methods.tables import Tables
from .methods.team import Team


class Evigraph(
    Agent,
    Alerts,
    Checking,
    Digests,
    Disputes,
    Documents,
    Exploring,
    Figures,
    Health,
    Papers,
    Queries,
    Questions,
    Researching,
    Resolving,
    Sources,
    Tables,
    Team,
):
    """One workspace. It connects, and starts the managed server, when a method first needs the graph."""

    def __init__(self, workspace: str | None = None, **settings: Any) -> None:
        """Each setting can be given by its name in lower case, without EVIGRAPH_."""
        self.settings = load_settings(workspace=workspace, **settings)
        self._database: Database | None = None
        self._connecting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The managed server keeps running."""
        if self._database:
            self._database.close()
            self._database = None

    @property
    def _graph(self) -> Graph:
        with self._connecting:
            if self._database is None:
                self._database = open_database(self.settings)
                self._upgrade(self._database)
            return Graph(self._database, self.settings.workspace)

    def _upgrade(self, database: Database) -> None:
        try:
            finish_upgrade(Graph(database, self.settings.workspace), self.settings)
        except BaseException:
            self.close()  # so that the next call tries again, and does not read half a graph
            raise

    def workspaces(self) -> list[WorkspaceSummary]:
        return list_workspaces(self._graph)

    def delete_workspace(self, name: str) -> None:
        """With its decisions, stored files and cached model output."""
        remove_workspace(Graph(self._graph.database, name), self.settings)

    def db_start(self) -> ServerStatus:
        return control.start(self.settings)

    def db_stop(self) -> bool:
        """False if it was not running."""
        self.close()
        return control.stop(self.settings)

    def db_status(self) -> ServerStatus:
        return control.status(self.settings)

    def costs(self) -> list[Spending]:
        """This workspace's calls to Gemini, by purpose and model. Needs no database."""
        return Ledger(self.settings.home, self.settings.workspace).totals()

    def doctor(self) -> list[Check]:
        return list(check_up(self.settings))
