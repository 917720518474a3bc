"""What the methods of every subject rest on."""

import threading
from collections.abc import Sequence
from typing import Any, Self

from ...core.settings import load_settings
from ...graph.database import Database, Graph
from ...graph.schema import open_database
from ...graph.upgrade import finish_upgrade
from ...graph.workspaces import WorkspaceSummary, list_workspaces, other_workspaces
from ...graph.workspaces.researches import THE_OPERATOR


class Methods:
    """A subject's class works alone too, so a command need not wait for the imports of all the others."""

    _is_operator = True  # and not one of a server's members
    _viewer = THE_OPERATOR  # decides which research can be seen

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

    def _may_query(self) -> bool:
        """Cypher can see every workspace, so a member may write their own only where there is no other."""
        return self._is_operator or not other_workspaces(self._graph)


def several(values: Sequence[str]) -> Sequence[str]:
    """One string is a sequence too, but nobody means its letters."""
    return [values] if isinstance(values, str) else values
