"""The Python object. Each verb of the command line is a method here."""

from ..graph import control
from ..graph.checkup import Check, check_up
from ..graph.database import Graph
from ..graph.server.process import ServerStatus
from ..ingest.removal import remove_workspace
from ..providers.llm.ledger import Ledger, Spending
from .methods.agent import Agent
from .methods.alerts import Alerts
from .methods.checking import Checking
from .methods.digests import Digests
from .methods.disputes import Disputes
from .methods.documents import Documents
from .methods.exploring import Exploring
from .methods.figures import Figures
from .methods.health import Health
from .methods.operations import Operations
from .methods.panels import Panels
from .methods.papers import Papers
from .methods.queries import Queries
from .methods.questions import Questions
from .methods.researching import Researching
from .methods.resolving import Resolving
from .methods.sources import Sources
from .methods.tables import Tables
from .methods.team import Team
from .methods.vendors import Vendors
from .methods.versions import Versions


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
    Operations,
    Panels,
    Papers,
    Queries,
    Questions,
    Researching,
    Resolving,
    Sources,
    Tables,
    Team,
    Vendors,
    Versions,
):
    """One workspace. It connects, and starts the managed server, when a method first needs the graph."""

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
        """This workspace's calls to providers, by purpose and model. Needs no database."""
        return Ledger(self.settings.home, self.settings.workspace).totals()

    def doctor(self) -> list[Check]:
        return list(check_up(self.settings))
