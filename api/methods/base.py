"""The base class of every subject's methods: the settings and the connection."""

import threading
from collections.abc import Sequence
from typing import Any, Self

from ...core.settings import load_settings
from ...graph.database import Database, Graph
from ...graph.schema import open_database
from ...graph.upgrade import finish_upgrade
from ...graph.workspaces import WorkspaceSummary, list_workspaces, other_workspaces
from ...graph.workspaces.researches import THE_OPERATOR
from ..operation import OPERATOR, operation


class Methods:
    """Holds the settings and the connection. Each subclass works alone, so a command imports only its own."""

    _is_operator = True  # and not one of a server's members
    _viewer = THE_OPERATOR  # decides which research can be seen

    def __init__(self, workspace: str | None = None, **settings: Any) -> None:
        """Open a workspace. Each setting can be given by its name in lower case, without EVIGRAPH_."""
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

    @operation(OPERATOR, command="workspace list")
    def workspaces(self) -> list[WorkspaceSummary]:
        """List the workspaces."""
        return list_workspaces(self._graph)

    def refresh_matrices(self, max_cost: float | None = None) -> None:
        """Let the saved matrices follow a change. Under a limit on cost, they wait until they are opened."""
        if not (max_cost is not None and self.settings.uses_gemini) and self._graph.read(
            "matrix/list", id=None
        ):
            from ...research.matrix.saved import refresh_saved

            refresh_saved(self._graph, self.settings)

    def _may_query(self) -> bool:
        """Whether Cypher of one's own may run. It can see every workspace, so a member's needs just one."""
        return self._is_operator or not other_workspaces(self._graph)


def several(values: Sequence[str]) -> Sequence[str]:
    """Take one string as a list of one, and not as its letters."""
    return [values] if isinstance(values, str) else values
