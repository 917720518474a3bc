"""The methods of `Evigraph` for the installation as a whole: its server, its backups and its workspaces."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ...graph import control
from ...graph.checkup import Check, check_up
from ...graph.database import Graph
from ...graph.server.process import ServerStatus
from ...ingest.backup.archive import Backup
from ...ingest.backup.making import back_up
from ...ingest.backup.restoring import restore
from ...ingest.removal import remove_workspace
from ..operation import OPERATOR, Argument, operation
from .base import Methods, several


class Installation(Methods):
    @operation(OPERATOR, command="db backup")
    def db_backup(
        self,
        file: Annotated[str | Path, Argument("A new file, such as evigraph.zip.")],
        *,
        only: Annotated[Sequence[str], Argument("This workspace alone.")] = (),
    ) -> Backup:
        """Write every workspace to one file: the graph, the stored files and the secret."""
        return back_up(self._graph.database, self.settings, Path(file).expanduser(), several(only))

    @operation(OPERATOR, command="db restore")
    def db_restore(
        self,
        file: Annotated[str | Path, Argument("From `evigraph db backup`.")],
        *,
        replace: Annotated[bool, Argument("Overwrite the workspaces that the file holds.")] = False,
    ) -> Backup:
        """Bring back the workspaces of a backup, on this server. Others are left as they are."""
        return restore(self.settings, Path(file).expanduser(), replace)

    @operation(OPERATOR, command="db start")
    def db_start(self) -> ServerStatus:
        """Start the server. Any command that needs it does so too."""
        return control.start(self.settings)

    @operation(OPERATOR, command="db stop")
    def db_stop(self) -> bool:
        """Stop the server. The graph is kept.

        Returns whether it was running.
        """
        self.close()
        return control.stop(self.settings)

    @operation(OPERATOR, command="db status")
    def db_status(self) -> ServerStatus:
        """Say whether the server runs, and where."""
        return control.status(self.settings)

    @operation(OPERATOR, command="workspace delete")
    def delete_workspace(self, name: str) -> None:
        """Delete a workspace, with its decisions, stored files and cached model output. Your files stay."""
        remove_workspace(Graph(self._graph.database, name), self.settings)

    @operation(OPERATOR, command="doctor")
    def doctor(self) -> list[Check]:
        """Say what is set up, and try the model with one small call. Downloads and starts nothing."""
        return list(check_up(self.settings))
