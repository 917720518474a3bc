"""Long work on a workspace, which ends if the workspace is deleted, and so does not bring it back."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..core.errors import NotFoundError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.workspaces import exists
from .leftovers import forget_versions
from .store import Store, write_whole


@contextmanager
def running(graph: Graph, settings: Settings) -> Iterator[Graph]:
    """Mark a run in the home, and give a graph that refuses writes once its workspace is deleted."""
    store = Store(settings.home, graph.workspace)
    mark = store.run_mark(secrets.token_hex(8))
    write_whole(mark, b"")

    def require_mark() -> None:
        graph.guard()
        if not mark.exists():
            raise NotFoundError(f"The workspace {graph.workspace} was deleted or restored meanwhile.")

    try:
        yield replace(graph, guard=require_mark)
    finally:
        if mark.exists():
            mark.unlink(missing_ok=True)
        elif exists(graph) or store.run_marks():  # it has been made anew, and only this run's files may go
            forget_versions(
                graph, store, [each for each in store.uncommitted() if each.process == os.getpid()]
            )
        else:
            store.forget_all()
