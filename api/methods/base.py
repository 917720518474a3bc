"""What the methods of every subject rest on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ...core.settings import Settings
from ...graph.database import Graph


class Methods(ABC):
    settings: Settings

    @property
    @abstractmethod
    def _graph(self) -> Graph: ...


def several(values: Sequence[str]) -> Sequence[str]:
    """One string is a sequence too, but nobody means its letters."""
    return [values] if isinstance(values, str) else values
