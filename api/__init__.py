"""The ways in: Python, the command line, REST, MCP and the web pages. They translate, and hold no logic.

from evigraph.api import Evigraph

with Evigraph(workspace="contracts") as graph:
    graph.ingest("~/contracts")
    print(graph.ask("Who signed the supply agreement?").text)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..core.errors import (
    BudgetError,
    ConflictError,
    ConsentError,
    DatabaseError,
    DownloadError,
    EvigraphError,
    ForbiddenError,
    NotFoundError,
    ProviderError,
    StorageError,
    UnreadableError,
    UsageError,
)

if TYPE_CHECKING:
    from ..graph import models
    from .client import Evigraph

__all__ = [
    "BudgetError",
    "ConflictError",
    "ConsentError",
    "DatabaseError",
    "DownloadError",
    "Evigraph",
    "EvigraphError",
    "ForbiddenError",
    "NotFoundError",
    "ProviderError",
    "StorageError",
    "UnreadableError",
    "UsageError",
    "models",
]


def __getattr__(name: str) -> Any:
    """Import the heavy names on first use, so that `evigraph --help` is quick."""
    if name == "Evigraph":
        return import_module(".client", __name__).Evigraph
    if name == "models":
        return import_module("..graph.models", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
