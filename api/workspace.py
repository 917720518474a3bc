"""A workspace as a server sees it: one of many, on one connection."""

import threading

from ..core.settings import Settings
from ..graph.database import Database, Graph
from .client import Evigraph


class Workspace(Evigraph):
    def __init__(self, database: Database, settings: Settings, name: str) -> None:
        self.settings = settings.model_copy(update={"workspace": name})
        self.graph = Graph(database, name)
        self._database = database
        self._connecting = threading.Lock()

    def close(self) -> None:
        """The connection is the server's, and stays open."""
