"""Finishes, for one workspace, a migration that has changed how the derived layer is computed."""

import logging

from filelock import FileLock

from ..core.settings import Settings
from .database import Graph

logger = logging.getLogger(__name__)


def finish_upgrade(graph: Graph, settings: Settings) -> None:
    """Rebuild a workspace that a migration has marked. The mark goes last, so a stopped run starts again."""
    if not graph.read("workspaces/rebuild_due"):
        return
    from . import derived
    from .crossref.pending import cross_reference

    with FileLock(settings.home / "migration.lock"):
        if graph.read("workspaces/rebuild_due"):
            logger.warning(
                "An earlier release stored the workspace %s. It is upgraded once.", graph.workspace
            )
            derived.rebuild(graph)
            cross_reference(graph, settings.model_copy(update={"workspace": graph.workspace}))
            graph.record("workspaces/rebuilt")
