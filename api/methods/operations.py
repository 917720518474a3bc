"""The methods of `Evigraph` that keep data safe, and spread the work over machines."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...core.choices import choose
from ...ingest.backup.archive import Backup
from ...ingest.backup.making import back_up
from ...ingest.backup.restoring import restore
from ...ingest.reindex import reindex
from ...providers.errands import Queue
from .base import Methods, several


class Operations(Methods):
    def db_backup(self, file: str | Path, *, only: Sequence[str] = ()) -> Backup:
        """Of every workspace, or of `only` these. The file must be new."""
        return back_up(self._graph.database, self.settings, Path(file).expanduser(), several(only))

    def db_restore(self, file: str | Path, *, replace: bool = False) -> Backup:
        """`replace` lets it overwrite the workspaces that are in the file. Others are never touched."""
        return restore(self.settings, Path(file).expanduser(), replace)

    def reindex(self) -> int:
        """Embed the passages with the model of the settings. Gives the number of documents that needed it."""
        return reindex(self._graph, self.settings)

    def worker(self, queues: Sequence[str] = (), *, on_ready: Callable[[], None] = lambda: None) -> None:
        """Do the work of these queues, or of all, until the process is interrupted. Needs the main thread."""
        from ..worker.consumer import work

        chosen = [choose(Queue, each, "queue") for each in several(queues)]
        work(self.settings, chosen or list(Queue), on_ready)
