"""The methods of `Evigraph` that keep the graph in step with its sources."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from ...graph.documents.failures import FailedDocument, list_failures
from ...ingest.folders import Folder, folder_key, followed_folders, unfollow
from ...ingest.forecast import Forecast
from ...ingest.options import IngestOptions
from ...ingest.pipeline import Outcome, collect, ingest
from ...ingest.retry import retry
from ...ingest.sync import sync
from ...ingest.watch import watch
from ..arguments import Document, DryRun, Exclude, MaxCost, Password, Yes
from ..operation import OPERATOR, Argument, operation
from .base import Methods, several

GONE = "A folder whose documents are to go, though it has lost all its files."


class Sources(Methods):
    def forecast(
        self,
        *sources: str | Path,
        exclude: Sequence[str] = (),
        force: bool = False,
        password: str | None = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> Forecast:
        """Say what `ingest` would read: the types, unsupported files and scans, and the time and cost."""
        forecasts: list[Forecast] = []
        options = IngestOptions(several(exclude), force, True, password, on_forecast=forecasts.append)
        collect(ingest(self._graph, self.settings, sources, options), on_outcome)
        return forecasts[0]

    @operation(OPERATOR, command="sync")
    def sync(
        self,
        *folders: Annotated[str | Path, Argument("Paths or drive:ID. By default, all ingested folders.")],
        exclude: Exclude = (),
        dry_run: DryRun = False,
        password: Password = None,
        yes: Yes = False,
        max_cost: MaxCost = None,
        confirm_gone: Annotated[Sequence[str | Path], Argument(GONE)] = (),
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Bring folders up to date: added, changed, moved and deleted files."""
        gone = [confirm_gone] if isinstance(confirm_gone, str | Path) else confirm_gone
        keys = [key for each in gone for key in (str(each), folder_key(each))]  # a link may be in its place
        options = IngestOptions(several(exclude), False, dry_run, password, yes, max_cost, confirm_gone=keys)
        outcomes = collect(sync(self._graph, self.settings, folders, options), on_outcome)
        if not dry_run:
            self.refresh_matrices(max_cost)
        return outcomes

    def watch(
        self,
        *folders: str | Path,
        interval: float = 10,
        exclude: Sequence[str] = (),
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
    ) -> Iterator[Outcome]:
        """Sync, and again after each change, for as long as you iterate. `interval` is in seconds."""
        options = IngestOptions(several(exclude), False, False, password, yes, max_cost)
        return watch(
            self._graph, self.settings, folders, options, interval, lambda: self.refresh_matrices(max_cost)
        )

    @operation(OPERATOR, command="folders list")
    def folders(self) -> list[Folder]:
        """List the folders that `sync` follows, with their excludes."""
        return followed_folders(self._graph, self.settings)

    @operation(OPERATOR, command="folders forget")
    def forget_folder(self, folder: Annotated[str | Path, Argument("Its path, or drive:ID.")]) -> Folder:
        """Stop syncing a folder. Its documents stay."""
        return unfollow(self._graph, self.settings, folder)

    def failures(self) -> list[FailedDocument]:
        """List the documents that could not be read, with the cause."""
        return list_failures(self._graph)

    @operation(OPERATOR, command="documents retry")
    def retry(
        self,
        *documents: Annotated[Document, Argument("By default, all that failed.")],
        password: Password = None,
        yes: Yes = False,
        max_cost: MaxCost = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Read the documents that failed again."""
        options = IngestOptions(password=password, yes=yes, max_cost=max_cost)
        outcomes = collect(
            retry(self._graph, self.settings, [str(each) for each in documents], options), on_outcome
        )
        self.refresh_matrices(max_cost)
        return outcomes
