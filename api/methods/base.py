"""What the methods of every subject rest on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces import other_workspaces
from ...graph.workspaces.researches import THE_OPERATOR


class Methods(ABC):
    settings: Settings
    _is_operator = True  # and not one of a server's members
    _viewer = THE_OPERATOR  # decides which research can be seen

    @property
    @abstractmethod
    def _graph(self) -> Graph: ...

    def _may_query(self) -> bool:
        """Cypher can see every workspace, so a member may write their own only where there is no other."""
        return self._is_operator or not other_workspaces(self._graph)


def several(values: Sequence[str]) -> Sequence[str]:
    """One string is a sequence too, but nobody means its letters."""
    return [values] if isinstance(values, str) else values
