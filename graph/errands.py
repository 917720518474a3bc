"""Errands that need the graph. A worker opens a connection of its own."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from ..core.settings import Settings
from ..providers.errands import Terms, run_errand
from .database import Graph
from .schema import open_database

T = TypeVar("T")


def run_on_graph(
    graph: Graph, settings: Settings, work: Callable[[Graph, Settings], T], documents: Sequence[str] = ()
) -> T:
    """See `run_errand`."""
    if settings.broker_url is None:
        return work(graph, settings)
    return run_errand(settings, partial(_connected, work), Terms(documents=documents))


def _connected(work: Callable[[Graph, Settings], T], settings: Settings) -> T:
    with closing(open_database(settings)) as database:
        return work(Graph(database, settings.workspace), settings)
