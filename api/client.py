"""The Python object: every subject's methods, and those that run a server."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..core.choices import choose
from ..providers.tasks.options import Queue
from .methods.base import several
from .methods.combined import AllMethods

if TYPE_CHECKING:
    from .server.serving import Address


class Evigraph(AllMethods):
    """One workspace. It connects, and starts the managed server, when a method first needs the graph."""

    def serve(
        self,
        host: str = "127.0.0.1",
        port: int = 8000,
        *,
        on_ready: "Callable[[Address], None]" = lambda address: print(address.link),
    ) -> None:
        """Serve the web pages and the REST API for every workspace, until the process is interrupted."""
        from .server.serving import serve

        serve(self._graph, self.settings, host, port, on_ready)

    def worker(self, queues: Sequence[str] = (), *, on_ready: Callable[[], None] = lambda: None) -> None:
        """Do the work of these queues, or of all, until the process is interrupted. Needs the main thread."""
        from .worker.consumer import work

        chosen = [choose(Queue, each, "queue") for each in several(queues)]
        work(self.settings, chosen or list(Queue), on_ready)
