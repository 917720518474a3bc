"""Tasks that need the graph. A worker opens a connection of its own."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from ..core.settings import Settings
from ..providers.tasks.options import TaskOptions
from ..providers.tasks.running import run_task
from .database import Graph
from .schema import open_database

T = TypeVar("T")


def run_on_graph(
    graph: Graph, settings: Settings, work: Callable[[Graph, Settings], T], documents: Sequence[str] = ()
) -> T:
    """Run work that takes the graph, here or on a worker."""
    if settings.broker_url is None:
        return work(graph, settings)
    return run_task(settings, partial(_connected, work), TaskOptions(documents=documents))


def _connected(work: Callable[[Graph, Settings], T], settings: Settings) -> T:
    with closing(open_database(settings)) as database:
        return work(Graph(database, settings.workspace), settings)
